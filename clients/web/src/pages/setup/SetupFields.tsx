import type { Game } from "@api/games_pb";
import { Button, Icon, Segments, Select, Switch } from "../../ui";
import { duration } from "../wording";
import { t } from "./messages";
import { OptionField } from "./OptionField";
import { changedOptions, type Setup, withPlayers } from "./setups";
import "./SetupFields.css";

const CLOCK_SECONDS = [0, 15, 30, 60, 120, 300, 3600, 86_400];
const SLOW_PAUSE_MS = 1500;
const UNSET = -1;

interface Props {
  game: Game;
  setup: Setup;
  onChange: (setup: Setup) => void;
}

export function PlayersField({ game, setup, onChange }: Props) {
  const { minPlayers: least, maxPlayers: most } = game;
  if (least === most) return null;
  const counts = Array.from({ length: most - least + 1 }, (_, place) => least + place);
  return (
    <Segments
      label={t.players}
      items={counts.map((value) => ({ value, label: String(value) }))}
      value={setup.players}
      onValue={(players) => onChange(withPlayers(game, setup, players))}
    />
  );
}

export function ListedField({ setup, onChange }: Props) {
  return (
    <Switch
      label={t.listed}
      hint={t.listedHint}
      value={setup.listed ?? false}
      onValue={(listed) => onChange({ ...setup, listed })}
    />
  );
}

/** The game's options, the clock and the bots' pace, folded away until they are wanted. */
export function HouseRules({ game, setup, onChange }: Props) {
  const { players, listed, botLevel, options, turnSeconds, botPauseMs } = setup;
  const timings = [turnSeconds, botPauseMs].filter((value) => value !== undefined);
  const changes = Object.keys(changedOptions(game, options)).length + timings.length;
  const clocks = new Set([...CLOCK_SECONDS, turnSeconds ?? 0].sort((one, other) => one - other));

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
        {game.options.map((option) => (
          <OptionField
            key={option.name}
            game={game}
            option={option}
            value={options[option.name] ?? option.defaultValue}
            onValue={(value) =>
              onChange({ ...setup, options: { ...options, [option.name]: value } })
            }
          />
        ))}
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
          onValue={(value) =>
            onChange({ ...setup, turnSeconds: value ? Number(value) : undefined })
          }
        />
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
        <Button
          icon="undo"
          aria-disabled={!changes}
          onClick={() => onChange({ players, listed, botLevel, options: {} })}
        >
          {t.reset}
        </Button>
      </div>
    </details>
  );
}
