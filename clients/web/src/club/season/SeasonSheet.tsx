import type { Season } from "@api/seasons_pb";
import { useState } from "preact/hooks";
import { Field } from "../../ui";
import { FormSheet } from "../FormSheet";
import { t } from "../messages";
import { LONGEST_NAME } from "../organise/PlanFields";

const MOST_NIGHTS = 100;

interface Props {
  /** Unset for a new one. */
  season?: Season;
  save: (chosen: Pick<Season, "name" | "bestNights">) => Promise<unknown>;
  onClose: () => void;
}

export function SeasonSheet({ season, save, onClose }: Props) {
  const [name, setName] = useState(season?.name ?? "");
  const [best, setBest] = useState(String(season?.bestNights || ""));
  return (
    <FormSheet
      title={season ? t.changeSeason : t.newSeason}
      action={season ? t.save : t.makeSeason}
      save={() => save({ name, bestNights: Number(best) })}
      onClose={onClose}
    >
      <Field
        label={t.seasonName}
        maxLength={LONGEST_NAME}
        autocomplete="off"
        required
        value={name}
        onValue={setName}
      />
      <Field
        label={t.bestNights}
        hint={t.bestNightsHint}
        type="number"
        inputMode="numeric"
        min={1}
        max={MOST_NIGHTS}
        placeholder={t.all}
        value={best}
        onValue={setBest}
      />
    </FormSheet>
  );
}
