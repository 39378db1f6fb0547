import { useLocation } from "preact-iso";
import { listGames, me } from "../../api";
import { Empty } from "../../app/Notice";
import { Page } from "../../app/Page";
import { LinkButton, useLoad } from "../../ui";
import { GameChips } from "../GameChips";
import { History } from "./History";
import { t } from "./messages";

export default function HistoryPage() {
  const { game = "" } = useLocation().query;
  const games = useLoad(() => listGames(), []).value ?? [];
  return (
    <Page title={t.historyTitle}>
      <div>
        <h1>{t.historyTitle}</h1>
        {me.value && <a href={`/player/${me.value.id}`}>{t.yourPage}</a>}
      </div>
      <GameChips
        games={games}
        current={game}
        hrefOf={(id) => (id ? `/history?game=${id}` : "/history")}
        offerAll
      />
      <History
        key={game}
        game={game}
        games={games}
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
