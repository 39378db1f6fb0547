import { EntrantStatus, type Round, type Standing } from "@api/tournaments_pb";
import { t } from "../messages";
import { Rank } from "../parts";
import { type Result, resultsByEntrant } from "../results";
import { outcome } from "../tournament/Standings";
import type { View } from "../useTournament";
import { nameOf, points } from "../wording";

/** A single column has room for the latest rounds beside each name. */
const MOST_ROUNDS = 5;

/** One page of the standings. Before the first round, it has only the names. */
export function Board({ view, columns }: { view: View; columns: readonly Standing[][] }) {
  if (!columns.length) return <p class="board board-empty">{t.nobodyYet}</p>;
  const hasBegun = view.rounds.length > 0;
  const rounds = columns.length === 1 ? view.rounds.slice(-MOST_ROUNDS) : [];
  const results = resultsByEntrant(rounds);
  return (
    <div class="board" style={{ "--rows": columns[0]?.length, "--columns": columns.length }}>
      {rounds.length > 0 && (
        <p class="board-labels" aria-hidden="true">
          {rounds.map(({ number, final }) => (
            <span key={number} class={final ? "result final" : "result"}>
              <small>{final ? t.final : t.roundShort(number)}</small>
            </span>
          ))}
          <strong>
            <small>{t.points}</small>
          </strong>
        </p>
      )}
      {columns.map((column, place) => (
        <ol key={place} aria-label={hasBegun ? t.standings : t.players}>
          {column.map((each) => (
            <li key={each.entrant} class={each.status === EntrantStatus.ACTIVE ? "" : "gone"}>
              {hasBegun && <Rank rank={each.played || each.finalPlace ? each.rank : undefined} />}
              <bdi>{nameOf(each)}</bdi>
              {rounds.map((round, index) => (
                <Outcome
                  key={round.number}
                  round={round}
                  result={results.get(each.entrant)?.[index]}
                />
              ))}
              {hasBegun && <strong>{points(each.points)}</strong>}
            </li>
          ))}
        </ol>
      ))}
    </div>
  );
}

function Outcome({ round, result }: { round: Round; result: Result | undefined }) {
  const { shown, look = "" } = result ? outcome(round, result) : {};
  return (
    <span class={`result ${look} ${round.final ? "final" : ""}`} aria-hidden="true">
      {shown}
    </span>
  );
}
