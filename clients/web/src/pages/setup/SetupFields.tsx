import type { Game, Option } from "@api/games_pb";
import { changedOptions, optionValues, withOption } from "../../api/options";
import { Button, Icon, Segments, Select, Switch } from "../../ui";
import { duration } from "../wording";
import { t } from "./messages";
import { labelOf, OptionField, valueLabel } from "./OptionField";
import { type Setup, withPlayers } from "./setups";
import "./SetupFields.css";

const CLOCK_SECONDS = [0, 15, 30, 60, 120, 300, 3600, 28_800, 86_400, 259_200, 604_800];
const SLOW_PAUSE_MS = 1500;
const UNSET = -1;

interface Props {
  game: Game;
  setup: Setup;
  onChange: (setup: Setup) => void;
}

export function PlayersField({ game, setup, onChange, label }: Props & { label?: string }) {
  const { minPlayers: least, maxPlayers: most } = game;
  if (least === most) return null;
  const counts = Array.from({ length: most - least + 1 }, (_, place) => least + place);
  return (
    <Segments
      label={label ?? t.players}
      items={counts.map((value) => ({ value, label: String(value) }))}
      value={setup.players}
      onValue={(players) => onChange(withPlayers(game, setup, players))}
    />
  );
}

export function ClockField({ setup, onChange }: Props) {
  const { turnSeconds } = setup;
  const clocks = new Set([...CLOCK_SECONDS, turnSeconds ?? 0].sort((one, other) => one - other));
  return (
    <Select
      label={t.clock}
      items={[
        { value: "", label: t.usual },
        ...[...clocks].map((seconds) => ({
          value: String(seconds),
          label: seconds ? duration(seconds) : t.noClock,
        })),
      ]}
      value={String(turnSeconds ?? "")}
      onValue={(value) => onChange({ ...setup, turnSeconds: value ? Number(value) : undefined })}
    />
  );
}

/** Who may join or watch, and whether there are hints. */
export function HostFields({ setup, onChange }: Props) {
  return (
    <>
      <Switch
        label={t.hints}
        hint={t.hintsHint}
        value={!setup.noHints}
        onValue={(hints) => onChange({ ...setup, noHints: !hints })}
      />
      <Switch
        label={t.watchByCode}
        hint={t.watchByCodeHint}
        value={setup.watchByCode ?? false}
        onValue={(watchByCode) => onChange({ ...setup, watchByCode })}
      />
      <Switch
        label={t.listed}
        hint={t.listedHint}
        value={setup.listed ?? false}
        onValue={(listed) => onChange({ ...setup, listed })}
      />
    </>
  );
}

/** An option that sets others, as a regional style does. */
const isStyle = (option: Option) => Object.keys(option.presets).length > 0;

/** `withoutClock` is for a form that has the clock's field in plain view. */
type RulesProps = Props & { withoutClock?: boolean };

export function HouseRules(props: RulesProps) {
  return (
    <>
      {props.game.options.filter(isStyle).map((option) => (
        <StyleField key={option.name} {...props} option={option} />
      ))}
      <OtherRules {...props} />
    </>
  );
}

function RuleField({ game, setup, onChange, option }: Props & { option: Option }) {
  return (
    <OptionField
      game={game}
      option={option}
      value={optionValues(game, setup.options)[option.name] ?? ""}
      onValue={(value) =>
        onChange({ ...setup, options: withOption(game, setup.options, option.name, value) })
      }
    />
  );
}

/** The choice of a style, over a list of the rules that it has changed. */
function StyleField(props: Props & { option: Option }) {
  const { game, setup, option } = props;
  const values = optionValues(game, setup.options);
  const preset = option.presets[values[option.name] ?? ""]?.options ?? {};
  const effects = game.options.flatMap(({ name, defaultValue }) => {
    const [value, label] = [preset[name], labelOf(game, name)];
    if (value === undefined || value === defaultValue || value !== values[name]) return [];
    return value === "true" ? label : t.setting(label, valueLabel(game, value));
  });
  return (
    <div>
      <RuleField {...props} />
      {effects.length > 0 && (
        <ul class="style-effects">
          {effects.map((effect) => (
            <li key={effect}>{effect}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The game's other options, the clock and the bots' pace, folded away until they are wanted. */
function OtherRules({ game, setup, onChange, withoutClock }: RulesProps) {
  const { options, botPauseMs } = setup;
  const standard = { ...setup, options: {}, botPauseMs: undefined };
  if (!withoutClock) standard.turnSeconds = undefined;
  const timings = (["turnSeconds", "botPauseMs"] as const).filter(
    (name) => setup[name] !== standard[name],
  );
  const changes = Object.keys(changedOptions(game, options)).length + timings.length;

  return (
    // A browser can't point to a mistake in a field that is folded away.
    <details
      class="house-rules"
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
    >
      <summary>
        <strong>{t.houseRules}</strong>
        <span class="soft">{changes ? t.changed(changes) : t.standard}</span>
        <Icon name="down" />
      </summary>
      <div class="stack">
        {game.options
          .filter((option) => !isStyle(option))
          .map((option) => (
            <RuleField key={option.name} {...{ game, setup, onChange, option }} />
          ))}
        {!withoutClock && <ClockField {...{ game, setup, onChange }} />}
        <Segments
          label={t.pace}
          items={[
            { value: SLOW_PAUSE_MS, label: t.slow },
            { value: UNSET, label: t.usual },
            { value: 0, label: t.instant },
          ]}
          value={botPauseMs ?? UNSET}
          onValue={(value) =>
            onChange({ ...setup, botPauseMs: value === UNSET ? undefined : value })
          }
        />
        <Button icon="undo" aria-disabled={!changes} onClick={() => onChange(standard)}>
          {t.reset}
        </Button>
      </div>
    </details>
  );
}
