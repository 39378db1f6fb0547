import type { Game } from "@api/games_pb";
import { type Match, MatchFilter, MatchService } from "@api/matches_pb";
import { TableStatus } from "@api/table_pb";
import { useLocation } from "preact-iso";
import { client, listGames } from "../../api";
import { Empty } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted, Row } from "../../app/Rows";
import { downloadRecord } from "../../app/record";
import { Button, Icon, LinkButton, useAction, useLoad } from "../../ui";
import { GameChips } from "../GameChips";
import { t as shared } from "../messages";
import { ago, company } from "../wording";
import { t } from "./messages";
import { PagedList } from "./PagedList";

export default function HistoryPage() {
  const { game = "" } = useLocation().query;
  const games = useLoad(() => listGames(), []).value ?? [];
  return (
    <Page title={t.historyTitle}>
      <h1>{t.historyTitle}</h1>
      <GameChips
        games={games}
        current={game}
        hrefOf={(id) => (id ? `/history?game=${id}` : "/history")}
        offerAll
      />
      <PagedList
        key={game}
        load={async (paging, signal) => {
          const request = { ...paging, game, filter: MatchFilter.HISTORY };
          const page = await client(MatchService).listMatches(request, { signal });
          return [page.matches, page.nextPageToken];
        }}
        row={(match) => <MatchRow key={match.table?.id} match={match} games={games} />}
        empty={
          <Empty text={t.noHistory}>
            <LinkButton href={`/play/${game}`} kind="solid">
              {t.playOne}
            </LinkButton>
          </Empty>
        }
      />
    </Page>
  );
}

function MatchRow({ match, games }: { match: Match; games: readonly Game[] }) {
  const { table, result, seat = -1 } = match;
  const download = useAction(downloadRecord);
  if (!table) return null;

  const game = games.find((each) => each.id === table.settings?.game);
  const place = table.status === TableStatus.FINISHED ? result?.places[seat] : undefined;
  const unit = game?.labels[game.totalUnit] ?? "";
  const cutShort = table.status === TableStatus.ABANDONED ? t.abandoned : t.stopped;
  const change = match.ratingChanges.find((each) => each.seat === seat);
  const gain =
    change && (change.after - change.before).toLocaleString("en", { signDisplay: "always" });
  return (
    <Row
      href={`/table/${table.id}/replay`}
      marked={place === 1}
      badge={place ? t.place(place) : <Icon name="minus" />}
      title={dotted(
        game?.name ?? table.settings?.game,
        place ? t.total(result?.totals[seat] ?? 0, unit) : cutShort,
      )}
      details={dotted(
        shared.with(company(table.occupants, seat)),
        change && gain && t.rating(change.after, gain),
        ago(match.endTime),
      )}
    >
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
