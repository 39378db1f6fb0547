import type { Lobby } from "@api/lobbies_pb";
import { type Match, MatchFilter, MatchService } from "@api/matches_pb";
import { useLocation } from "preact-iso";
import { client, listGames } from "../../api";
import { Empty } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted, Row } from "../../app/Rows";
import { Icon, LinkButton, useLoad } from "../../ui";
import { GameChips } from "../GameChips";
import { isFree, lobbies } from "../lobby/lobbies";
import { t as shared } from "../messages";
import { ago, company, gameName } from "../wording";
import { t } from "./messages";
import { PagedList } from "./PagedList";

export default function PublicPage() {
  const { game = "" } = useLocation().query;
  const games = useLoad(() => listGames(), []).value ?? [];

  const lobbyRow = ({ code, settings, occupants }: Lobby) => (
    <Row
      key={code}
      href={`/join/${code}`}
      badge={<Icon name="people" />}
      title={dotted(gameName(games, settings?.game), t.freeSeats(occupants.filter(isFree).length))}
      details={company(occupants)}
    >
      <Icon name="next" />
    </Row>
  );
  const matchRow = ({ table }: Match) =>
    table && (
      <Row
        key={table.id}
        href={`/table/${table.id}`}
        badge={<Icon name="eye" />}
        title={dotted(gameName(games, table.settings?.game), table.rated && shared.rated)}
        details={dotted(company(table.occupants), ago(table.createTime))}
      >
        <Icon name="next" />
      </Row>
    );

  return (
    <Page title={t.publicTitle}>
      <h1>{t.publicTitle}</h1>
      <GameChips
        games={games}
        current={game}
        hrefOf={(id) => (id ? `/lobbies?game=${id}` : "/lobbies")}
        offerAll
      />
      <h2>{t.toJoin}</h2>
      <PagedList
        key={`lobbies ${game}`}
        live
        load={async (paging, signal) => {
          const page = await lobbies.listLobbies({ ...paging, game }, { signal });
          return [page.lobbies, page.nextPageToken];
        }}
        row={lobbyRow}
        empty={
          <Empty text={t.noLobbies}>
            <LinkButton href={`/host/${game}`} kind="solid">
              {shared.host}
            </LinkButton>
          </Empty>
        }
      />
      <h2>{t.toWatch}</h2>
      <PagedList
        key={`matches ${game}`}
        live
        load={async (paging, signal) => {
          const request = { ...paging, game, filter: MatchFilter.PUBLIC };
          const page = await client(MatchService).listMatches(request, { signal });
          return [page.matches, page.nextPageToken];
        }}
        row={matchRow}
        empty={<Empty text={t.noTables} />}
      />
    </Page>
  );
}
