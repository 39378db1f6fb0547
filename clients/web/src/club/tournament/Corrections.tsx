import type { Correction } from "@api/tournaments_pb";
import { Panel } from "../../app/Page";
import { dotted } from "../../app/Rows";
import { ago, isolated } from "../../pages/wording";
import { t } from "../messages";
import type { View } from "../useTournament";

/** Every result that an organiser has changed, and why. */
export function Corrections({ view: { rounds, tournament } }: { view: View }) {
  const corrected = rounds.flatMap((round) =>
    round.tables.filter((table) => table.corrections.length).map((table) => ({ round, table })),
  );
  if (!corrected.length) return null;
  return (
    <Panel title={t.corrections}>
      {corrected.map(({ round, table }) => (
        <div key={table.tableId} class="corrections">
          <a href={`/tournament/${tournament.code}/tables?round=${round.number}`}>
            {round.final ? t.final : dotted(t.round(round.number), t.table(table.number))}
          </a>
          {table.corrections.map((correction, place) => (
            <Note key={place} correction={correction} />
          ))}
        </div>
      ))}
    </Panel>
  );
}

export function Note({ correction, before }: { correction: Correction; before?: string }) {
  const { note, organiserName, time } = correction;
  return (
    <div class="correction">
      <p dir="auto">{note}</p>
      <p class="field-hint">
        {dotted(t.correctedBy(isolated(organiserName || t.deleted)), ago(time))}
      </p>
      {before && <p class="field-hint">{t.before(before)}</p>}
    </div>
  );
}
