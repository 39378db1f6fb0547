import { type Leader, MatchService } from "@api/matches_pb";
import { client, me } from "../../api";
import { Empty, PendingPage } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted, Row } from "../../app/Rows";
import { LinkButton } from "../../ui";
import { GameChips } from "../GameChips";
import { t as shared } from "../messages";
import { useGame } from "../useGame";
import { isolated } from "../wording";
import { t } from "./messages";
import { PagedList } from "./PagedList";

export default function LeadersPage({ game: named }: { game?: string }) {
  const loading = useGame(named);
  if (!loading.value) return <PendingPage {...loading} />;
  const { game, games } = loading.value;
  return (
    <Page title={dotted(t.leadersTitle, game.name)}>
      <h1>{t.leadersTitle}</h1>
      <GameChips games={games} current={game.id} hrefOf={(id) => `/leaders/${id}`} />
      <PagedList
        key={game.id}
        load={async (paging, signal) => {
          const page = await client(MatchService).listLeaders(
            { ...paging, game: game.id },
            { signal },
          );
          return [page.leaders, page.nextPageToken];
        }}
        row={(leader) => <LeaderRow key={leader.player?.id} leader={leader} />}
        empty={<Empty text={t.noLeaders} />}
      />
      <LinkButton href={`/queue/${game.id}`} kind="solid" icon="trophy">
        {t.playRated}
      </LinkButton>
    </Page>
  );
}

function LeaderRow({ leader: { rank, player, rating } }: { leader: Leader }) {
  const isMine = player?.id === me.value?.id;
  return (
    <Row
      href={`/player/${player?.id}`}
      marked={isMine}
      badge={rank}
      title={isolated(player?.name ?? "")}
      details={dotted(
        isMine && shared.you,
        player?.bot && t.program,
        t.matches(rating?.matches ?? 0),
      )}
    >
      <span class="row-figure">{rating?.rating}</span>
    </Row>
  );
}
