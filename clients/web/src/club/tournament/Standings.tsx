import { EntrantStatus, type Round, type Standing } from "@api/tournaments_pb";
import { Empty } from "../../app/Notice";
import { dotted, Row, Rows } from "../../app/Rows";
import { t as lists } from "../../pages/lists/messages";
import { t as shared } from "../../pages/messages";
import { isolated } from "../../pages/wording";
import { Icon } from "../../ui";
import { tournaments } from "../api";
import { t } from "../messages";
import { CsvButton, PlayerLink, Rank, useShortened } from "../parts";
import { counts, isInPlay, type Result, resultsByEntrant, tablePath } from "../results";
import type { View } from "../useTournament";
import { nameOf, points, share } from "../wording";
import { Corrections } from "./Corrections";

const MOST_ROWS = 100;

/** What sets an entrant apart, if anything. */
export function remarks({ status, bot }: Standing): string {
  return dotted(
    bot && lists.program,
    status === EntrantStatus.ABSENT && t.absent,
    status === EntrantStatus.LEFT && t.left,
    status === EntrantStatus.REMOVED && t.removed,
  );
}

function useRows({ standings, entry }: View) {
  const isMine = ({ entrant }: Standing) => entrant === entry?.standing?.entrant;
  return { isMine, ...useShortened(standings, MOST_ROWS, isMine) };
}

export function Entrants({ view }: { view: View }) {
  const { shown, more, isMine } = useRows(view);
  if (!shown.length) return <Empty text={t.nobodyYet} />;
  return (
    <section class="stack entrants">
      <h2 aria-live="polite">{t.entered(view.tournament.activeEntrants)}</h2>
      <Rows>
        {shown.map((each, place) => (
          <Row
            key={each.entrant}
            marked={isMine(each)}
            badge={place < MOST_ROWS ? place + 1 : view.standings.indexOf(each) + 1}
            title={<PlayerLink player={each} />}
            details={dotted(isMine(each) && shared.you, remarks(each))}
          />
        ))}
      </Rows>
      {more}
    </section>
  );
}

export function Standings({ view }: { view: View }) {
  const { shown, more, isMine } = useRows(view);
  const results = resultsByEntrant(view.rounds);
  const { code } = view.tournament;
  return (
    <>
      <div class="score-frame">
        <table class="score-table" aria-label={t.standings}>
          <thead>
            <tr>
              <th scope="col">
                <span aria-hidden="true">#</span>
                <span class="visually-hidden">{t.rank}</span>
              </th>
              <th scope="col" class="score-player">
                <div>
                  {t.player}
                  <RoundLabels rounds={view.rounds} />
                </div>
              </th>
              <th scope="col">{t.points}</th>
              <th scope="col">{t.total}</th>
              <th scope="col">
                <abbr title={t.opponentsPoints}>{t.opponents}</abbr>
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((each) => (
              <tr key={each.entrant} class={isMine(each) ? "mine" : undefined}>
                <td>
                  <Rank rank={each.played || each.finalPlace ? each.rank : undefined} />
                </td>
                <th scope="row" class="score-player">
                  <div>
                    <span class="score-entrant">
                      <PlayerLink player={each} /> <small>{remarks(each)}</small>
                    </span>
                    <span class="chips">
                      {view.rounds.map((round, index) => (
                        <ResultLink
                          key={round.number}
                          name={isolated(nameOf(each))}
                          round={round}
                          result={results.get(each.entrant)?.[index]}
                        />
                      ))}
                    </span>
                  </div>
                </th>
                <td class="score-points">{points(each.points)}</td>
                <td>{String(each.total)}</td>
                <td>{points(each.opponentsPoints)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
      <div class="club-heading score-foot">
        <p class="field-hint">{t.scoring}</p>
        <CsvButton load={() => tournaments.exportStandings({ code })} />
      </div>
      <Corrections view={view} />
    </>
  );
}

function RoundLabels({ rounds }: { rounds: readonly Round[] }) {
  return (
    <span class="chips" aria-hidden="true">
      {rounds.map(({ number, final }) => (
        <span key={number}>{final ? t.finalShort : t.roundShort(number)}</span>
      ))}
    </span>
  );
}

/** What a round gave a player: points, a place in the final, or a sign that it goes on. */
export function outcome(round: Round, { table, seat }: Result) {
  if (isInPlay(table)) return { shown: <Icon name="play" />, said: t.playing, look: "live" };
  if (!counts(seat)) return { shown: "–", said: t.noResult, look: "void" };
  const look = seat.place === 1 ? "won" : "";
  const shown = round.final ? lists.place(seat.place) : share(seat.points);
  return { shown, said: shown, look: round.final ? `${look} final` : look };
}

function ResultLink({ name, round, result }: { name: string; round: Round; result?: Result }) {
  if (!result) return <span class={round.final ? "chip-none final" : "chip-none"} />;
  const { table } = result;
  const { shown, said, look } = outcome(round, result);
  const corrected = table.corrections.length > 0;
  const label = dotted(
    `${name}, ${round.final ? t.final : t.round(round.number)}: ${said}`,
    corrected && t.corrected,
    isInPlay(table) ? t.watch : t.replay,
  );
  return (
    <a
      class={`result ${look} ${corrected ? "corrected" : ""}`}
      href={tablePath(table)}
      aria-label={label}
      title={label}
    >
      {shown}
    </a>
  );
}
