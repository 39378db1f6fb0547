import type { Game } from "@api/games_pb";
import { type Match, MatchFilter, MatchService } from "@api/matches_pb";
import { type Occupant, TableStatus } from "@api/table_pb";
import type { ComponentChildren } from "preact";
import { client } from "../../api";
import { dotted, Row } from "../../app/Rows";
import { downloadRecord } from "../../app/record";
import { Button, Icon, LinkButton, useAction } from "../../ui";
import { t as shared } from "../messages";
import { ago, company, isolated } from "../wording";
import { t } from "./messages";
import { PagedList } from "./PagedList";

/** What the server puts for the id of a player who has deleted their account. */
const DELETED = "deleted";

interface Props {
  /** Unset for the viewer's own. */
  playerId?: string;
  /** Empty for all games. */
  game: string;
  games: readonly Game[];
  empty: ComponentChildren;
}

/** A player's finished matches. */
export function History({ playerId, game, games, empty }: Props) {
  return (
    <PagedList
      load={async (paging, signal) => {
        const request = { ...paging, playerId, game, filter: MatchFilter.HISTORY };
        const page = await client(MatchService).listMatches(request, { signal });
        return [page.matches, page.nextPageToken];
      }}
      row={(match) => <MatchRow key={match.table?.id} {...{ match, games, playerId }} />}
      empty={empty}
    />
  );
}

function MatchRow({
  match,
  games,
  playerId,
}: { match: Match } & Pick<Props, "games" | "playerId">) {
  const { table, result } = match;
  const download = useAction(downloadRecord);
  if (!table) return null;

  const seat = playerId
    ? table.occupants.findIndex((each) => each.playerId === playerId)
    : (match.seat ?? -1);
  const game = games.find((each) => each.id === table.settings?.game);
  const place = table.status === TableStatus.FINISHED ? result?.places[seat] : undefined;
  const unit = game?.labels[game.totalUnit] ?? "";
  const cutShort = table.status === TableStatus.ABANDONED ? t.abandoned : t.stopped;
  const change = match.ratingChanges.find((each) => each.seat === seat);
  const gain =
    change && (change.after - change.before).toLocaleString("en", { signDisplay: "always" });
  return (
    <Row
      marked={place === 1}
      badge={place ? t.place(place) : <Icon name="minus" />}
      title={
        <a class="row-text" href={`/table/${table.id}/replay`}>
          {dotted(
            game?.name ?? table.settings?.game,
            place ? t.total(result?.totals[seat] ?? 0, unit) : cutShort,
          )}
        </a>
      }
      details={
        <>
          <Company occupants={table.occupants} seat={seat} /> ·{" "}
          {dotted(change && gain && t.rating(change.after, gain), ago(match.endTime))}
        </>
      }
    >
      {match.seat === seat && (
        <LinkButton kind="quiet" icon="plot" label={t.review} href={`/table/${table.id}/review`} />
      )}
      <Button
        kind="quiet"
        icon="download"
        label={t.export}
        busy={download.busy}
        onClick={() => download.run(table.id)}
      />
    </Row>
  );
}

/** "With Ann, Bo and 2 bots", where each name leads to its player's page. */
function Company({ occupants, seat }: { occupants: readonly Occupant[]; seat: number }) {
  const people = occupants.filter((each, place) => each.playerId && place !== seat);
  const unnamed = occupants.map((each) => ({ ...each, name: "" }));
  const between = shared.with(company(unnamed, seat)).split(isolated(""));
  return (
    <>
      {between.map((words, place) => {
        const person = people[place];
        if (!person) return words;
        if (person.playerId === DELETED) return words + t.deleted;
        return (
          <>
            {words}
            <a href={`/player/${person.playerId}`}>{isolated(person.name)}</a>
          </>
        );
      })}
    </>
  );
}
