import { EntrantStatus, type Standing } from "@api/tournaments_pb";
import { t } from "../messages";
import { Rank } from "../parts";
import { resultsByEntrant } from "../results";
import { outcome } from "../tournament/Standings";
import type { View } from "../useTournament";
import { nameOf, points } from "../wording";

/** With more columns of names, there is room for fewer rounds beside each. */
const ROUNDS_SHOWN = [6, 1, 0];

/** One page of the standings. Before the first round, it has only the names. */
export function Board({ view, columns }: { view: View; columns: readonly Standing[][] }) {
  const results = resultsByEntrant(view.rounds);
  const room = ROUNDS_SHOWN[columns.length - 1] ?? 0;
  const rounds = [...view.rounds.entries()].slice(Math.max(0, view.rounds.length - room));
  const hasBegun = view.rounds.length > 0;
  if (!columns.length) return <p class="board board-empty">{t.nobodyYet}</p>;
  return (
    <div class="board" style={{ "--rows": columns[0]?.length, "--columns": columns.length }}>
      {columns.map((column, place) => (
        <ol key={place} aria-label={hasBegun ? t.standings : t.players}>
          {column.map((each) => (
            <li key={each.entrant} class={each.status === EntrantStatus.ACTIVE ? "" : "gone"}>
              {hasBegun &&
                (each.played || each.finalPlace ? (
                  <Rank rank={each.rank} />
                ) : (
                  <span class="rank" />
                ))}
              <bdi>{nameOf(each)}</bdi>
              {rounds.map(([index, round]) => {
                const result = results.get(each.entrant)?.[index];
                const { shown, look } = result
                  ? outcome(round, result)
                  : { shown: "", look: "void" };
                return (
                  <span key={index} class={`result ${look}`} aria-hidden="true">
                    {shown}
                  </span>
                );
              })}
              {hasBegun && <strong>{points(each.points)}</strong>}
            </li>
          ))}
        </ol>
      ))}
    </div>
  );
}
