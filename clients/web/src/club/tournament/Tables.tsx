import type { Correction, Round, Standing, TournamentTable } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { dotted } from "../../app/Rows";
import { t as lists } from "../../pages/lists/messages";
import { isolated } from "../../pages/wording";
import { Button, LinkButton } from "../../ui";
import { t } from "../messages";
import { t as organising } from "../organise/messages";
import { CorrectSheet, EndTableSheet } from "../organise/tableSheets";
import { PlayerLink, useShortened } from "../parts";
import { counts, isInPlay, tablePath } from "../results";
import type { View } from "../useTournament";
import { nameOf, share } from "../wording";
import { Note } from "./Corrections";

const MOST_TABLES = 30;

/** One round's tables: the latest, unless the address names another. */
export function Tables({ view }: { view: View }) {
  const { rounds, tournament, standings } = view;
  const named = Number(useLocation().query.round);
  const round = rounds.find(({ number }) => number === named) ?? rounds.at(-1);
  const entrants = new Map(standings.map((each) => [each.entrant, each]));
  const mine = view.entry?.standing?.entrant;
  const { shown, more } = useShortened(round?.tables ?? [], MOST_TABLES, ({ seats }) =>
    seats.some(({ entrant }) => entrant === mine),
  );
  if (!round) return null;
  return (
    <>
      <nav class="game-chips" aria-label={t.rounds}>
        {rounds.map(({ number, final }) => (
          <a
            key={number}
            href={`/tournament/${tournament.code}/tables?round=${number}`}
            aria-current={number === round.number ? "page" : undefined}
          >
            {final ? t.final : t.round(number)}
          </a>
        ))}
      </nav>
      <div class="table-cards">
        {shown.map((table) => (
          <TableCard key={table.tableId} {...{ view, round, table, entrants }} />
        ))}
      </div>
      {more}
    </>
  );
}

interface Props {
  view: View;
  round: Round;
  table: TournamentTable;
  entrants: Map<number, Standing>;
}

function TableCard({ view, round, table, entrants }: Props) {
  const [sheet, setSheet] = useState<"end" | "correct">();
  const live = isInPlay(table);
  const title = round.final ? t.final : t.table(table.number);
  const names = table.seats.map(({ entrant }) => (entrant ? nameOf(entrants.get(entrant)) : t.bot));
  const byPlace = [...table.seats.entries()].sort(([, one], [, other]) => one.place - other.place);
  const sheetProps = {
    code: view.tournament.code,
    table,
    title,
    onClose: () => setSheet(undefined),
  };
  return (
    <section class="panel table-card" aria-label={title}>
      <div class="club-heading">
        <h2>{title}</h2>
        {live && <span class="in-play">{t.playing}</span>}
      </div>
      <table class="score-table">
        <thead class={live ? "visually-hidden" : undefined}>
          <tr>
            <th scope="col">{t.place}</th>
            <th scope="col" class="score-player">
              {t.player}
            </th>
            <th scope="col">{t.total}</th>
            {!round.final && <th scope="col">{t.points}</th>}
          </tr>
        </thead>
        <tbody>
          {byPlace.map(([index, seat]) => {
            const entrant = entrants.get(seat.entrant);
            const isMine = seat.entrant === view.entry?.standing?.entrant;
            return (
              <tr key={index} class={isMine ? "mine" : undefined}>
                <td>{seat.place ? lists.place(seat.place) : "–"}</td>
                <th scope="row" class="score-player">
                  {entrant ? <PlayerLink player={entrant} /> : <span class="soft">{t.bot}</span>}{" "}
                  {seat.forfeited && <small>{t.forfeited}</small>}
                </th>
                <td>{seat.place > 0 && seat.total}</td>
                {!round.final && (
                  <td class="score-points">{entrant && counts(seat) && share(seat.points)}</td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {table.corrections.map((correction, place) => (
        <Note key={place} correction={correction} before={placesBefore(correction, names)} />
      ))}
      <div class="club-ways">
        <LinkButton href={tablePath(table)} icon={live ? "eye" : "play"}>
          {live ? t.watch : t.replay}
        </LinkButton>
        {view.isOrganiser && (
          <Button
            kind={live ? "danger" : "plain"}
            onClick={() => setSheet(live ? "end" : "correct")}
          >
            {live ? organising.endTable : organising.correct}
          </Button>
        )}
      </div>
      {sheet === "end" && live && <EndTableSheet {...sheetProps} />}
      {sheet === "correct" && <CorrectSheet {...sheetProps} names={names} />}
    </section>
  );
}

function placesBefore(
  { placesBefore, totalsBefore }: Correction,
  names: readonly string[],
): string {
  const seats = [...placesBefore.entries()].filter(([, place]) => place);
  const lines = seats
    .sort(([, one], [, other]) => one - other)
    .map(
      ([seat, place]) =>
        `${lists.place(place)} ${isolated(names[seat] ?? "")} (${totalsBefore[seat] ?? 0})`,
    );
  return dotted(...lines) || t.noResult;
}
