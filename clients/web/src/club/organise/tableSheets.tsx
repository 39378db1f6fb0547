import type { TournamentTable } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { dotted } from "../../app/Rows";
import { t as lists } from "../../pages/lists/messages";
import { Confirm, Field, Select, Switch, useAction } from "../../ui";
import { tournaments } from "../api";
import { FormSheet } from "../FormSheet";
import { t as club } from "../messages";
import { t } from "./messages";

const LONGEST_NOTE = 200;
const LARGEST_TOTAL = 2 ** 31 - 1;

interface Props {
  code: string;
  table: TournamentTable;
  title: string;
  onClose: () => void;
}

export function EndTableSheet({ code, table: { tableId }, title, onClose }: Props) {
  const end = useAction(() => tournaments.endTournamentTable({ code, tableId }).then(onClose));
  return (
    <Confirm
      title={dotted(title, t.endTableTitle)}
      action={t.endTable}
      danger
      busy={end.busy}
      onConfirm={end.run}
      onClose={onClose}
    >
      <p>{t.endTableText}</p>
    </Confirm>
  );
}

export function CorrectSheet({ code, table, title, names, onClose }: Props & { names: string[] }) {
  const [seats, setSeats] = useState(() =>
    table.seats.map(({ place, total, forfeited }) => ({
      place: String(place || 1),
      total: String(total),
      forfeited,
    })),
  );
  const [counts, setCounts] = useState(table.seats.some(({ place }) => place));
  const [note, setNote] = useState("");
  const change = (index: number, change: Partial<(typeof seats)[number]>) =>
    setSeats(seats.map((seat, each) => (each === index ? { ...seat, ...change } : seat)));

  const save = () => {
    const result = {
      places: seats.map(({ place }) => Number(place)),
      totals: seats.map(({ total }) => Number(total)),
      forfeitedSeats: seats.flatMap(({ forfeited }, index) => (forfeited ? [index] : [])),
    };
    return tournaments.correctResult({ code, tableId: table.tableId, note, ...(counts && result) });
  };
  const places = seats.map((_, index) => ({
    value: `${index + 1}`,
    label: lists.place(index + 1),
  }));
  return (
    <FormSheet
      title={dotted(title, t.correctTitle)}
      action={t.saveCorrection}
      {...{ save, onClose }}
    >
      <Field
        label={t.note}
        hint={t.noteHint}
        maxLength={LONGEST_NOTE}
        autocomplete="off"
        required
        value={note}
        onValue={setNote}
      />
      <Switch label={t.counts} value={counts} onValue={setCounts} />
      {counts &&
        seats.map(({ place, total, forfeited }, index) => (
          <fieldset key={index} class="correct-seat">
            <legend>
              <bdi>{names[index]}</bdi>
            </legend>
            <Select
              label={club.place}
              items={places}
              value={place}
              onValue={(place) => change(index, { place })}
            />
            <Field
              label={club.total}
              type="number"
              min={-LARGEST_TOTAL}
              max={LARGEST_TOTAL}
              required
              value={total}
              onValue={(total) => change(index, { total })}
            />
            {table.seats[index]?.entrant !== 0 && (
              <Switch
                label={t.forfeit}
                value={forfeited}
                onValue={(forfeited) => change(index, { forfeited })}
              />
            )}
          </fieldset>
        ))}
    </FormSheet>
  );
}
