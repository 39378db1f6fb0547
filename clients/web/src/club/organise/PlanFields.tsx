import { Seating } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { listGames } from "../../api";
import { t as shared } from "../../pages/messages";
import { ClockField, HouseRules, PlayersField } from "../../pages/setup/SetupFields";
import { type Setup, savedSetup } from "../../pages/setup/setups";
import { duration } from "../../pages/wording";
import { Field, Segments, Select, Switch, useLoad } from "../../ui";
import { seasons } from "../api";
import { t as club } from "../messages";
import { t } from "./messages";
import type { Plan } from "./plan";

export const MOST_ROUNDS = 30;
export const LONGEST_NAME = 60;
const BREAK_SECONDS = [0, 30, 60, 120, 300, 600, 3600, 86_400];
const BY_HAND = "by hand";
/** No season has a name that is only a space. */
const NEW_SEASON = " ";

interface Props {
  plan: Plan;
  onChange: (plan: Plan) => void;
}

export function NameField({ plan, onChange }: Props) {
  return (
    <Field
      label={t.name}
      placeholder={club.unnamed(plan.game.name)}
      maxLength={LONGEST_NAME}
      autocomplete="off"
      value={plan.name}
      onValue={(name) => onChange({ ...plan, name })}
    />
  );
}

/** The game, and how each table plays it. */
export function TableFields({ plan, onChange }: Props) {
  const { game, setup } = plan;
  const games = useLoad(() => listGames(), []).value ?? [game];
  const change = (setup: Setup) => onChange({ ...plan, setup });
  const choose = (id: string) => {
    const game = games.find((each) => each.id === id);
    if (game) onChange({ ...plan, game, setup: savedSetup("club", game) });
  };
  return (
    <>
      <Select
        label={shared.game}
        items={games.map(({ id, name }) => ({ value: id, label: name }))}
        value={game.id}
        onValue={choose}
      />
      <PlayersField label={t.tableSize} game={game} setup={setup} onChange={change} />
      <ClockField game={game} setup={setup} onChange={change} />
      <HouseRules game={game} setup={setup} onChange={change} withoutClock />
    </>
  );
}

export function RoundFields({ plan, onChange, played = 0 }: Props & { played?: number }) {
  const breaks = new Set([...BREAK_SECONDS, plan.breakSeconds].sort((one, other) => one - other));
  return (
    <>
      <Field
        label={t.rounds}
        type="number"
        inputMode="numeric"
        min={Math.max(1, played)}
        max={MOST_ROUNDS}
        required
        value={plan.rounds}
        onValue={(rounds) => onChange({ ...plan, rounds })}
      />
      <Segments
        label={t.seating}
        hint={plan.seating === Seating.SWISS ? t.swissHint : t.mixedHint}
        items={[
          { value: Seating.MIXED, label: t.mixed },
          { value: Seating.SWISS, label: t.swiss },
        ]}
        value={plan.seating}
        onValue={(seating) => onChange({ ...plan, seating })}
      />
      <Select
        label={t.nextRound}
        items={[
          ...[...breaks].map((seconds) => ({
            value: String(seconds),
            label: seconds ? t.afterBreak(duration(seconds)) : t.atOnce,
          })),
          { value: BY_HAND, label: t.byHand },
        ]}
        value={plan.manualRounds ? BY_HAND : String(plan.breakSeconds)}
        onValue={(value) =>
          onChange(
            value === BY_HAND
              ? { ...plan, manualRounds: true }
              : { ...plan, manualRounds: false, breakSeconds: Number(value) },
          )
        }
      />
      <Switch
        label={t.finalTable}
        hint={t.finalHint}
        value={plan.finalTable}
        onValue={(finalTable) => onChange({ ...plan, finalTable })}
      />
    </>
  );
}

export function SeasonField({ plan, onChange }: Props) {
  const [first] = useState(plan.season);
  const [isNew, setNew] = useState(false);
  const list = useLoad((signal) => seasons.listSeasons({}, { signal }), []).value?.seasons ?? [];
  const mine = list.filter((each) => each.isOrganiser).map((each) => each.name);
  const names = [...new Set([first, ...mine])].filter(Boolean);
  return (
    <>
      <Select
        label={club.season}
        hint={isNew ? undefined : t.seasonHint}
        items={[
          { value: "", label: t.noSeason },
          ...names.map((name) => ({ value: name, label: name })),
          { value: NEW_SEASON, label: t.aNewSeason },
        ]}
        value={isNew ? NEW_SEASON : plan.season}
        onValue={(season) => {
          setNew(season === NEW_SEASON);
          onChange({ ...plan, season: season.trim() });
        }}
      />
      {isNew && (
        <Field
          label={club.seasonName}
          maxLength={LONGEST_NAME}
          autocomplete="off"
          required
          value={plan.season}
          onValue={(season) => onChange({ ...plan, season })}
        />
      )}
    </>
  );
}
