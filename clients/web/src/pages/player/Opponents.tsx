import { MatchService, type Opponent } from "@api/matches_pb";
import { client } from "../../api";
import { listBotLevels } from "../../api/games";
import { Empty } from "../../app/Notice";
import { Row } from "../../app/Rows";
import { Icon, useLoad } from "../../ui";
import { PagedList } from "../lists/PagedList";
import { isolated } from "../wording";
import { t } from "./messages";

interface Props {
  playerId: string;
  /** Empty for all games. */
  game: string;
  /** A game to ask for the names of the bots' levels. */
  usualGame: string | undefined;
}

export function Opponents({ playerId, game, usualGame }: Props) {
  const bots = useLoad(async () => (usualGame ? listBotLevels(usualGame) : undefined), [usualGame]);
  const labelOf = (level: string) =>
    bots.value?.levels.find(({ name }) => name === level)?.label ?? level;
  return (
    <PagedList
      load={async (paging, signal) => {
        const request = { ...paging, playerId, game };
        const page = await client(MatchService).listOpponents(request, { signal });
        return [page.opponents, page.nextPageToken];
      }}
      row={(each) => (
        <Row
          key={each.playerId || each.botLevel}
          href={each.playerId ? `/player/${each.playerId}` : undefined}
          badge={<Icon name={each.botLevel ? "bot" : "person"} />}
          title={each.botLevel ? t.bots(labelOf(each.botLevel)) : isolated(each.name)}
          details={t.record(each.wins, each.losses, each.ties)}
        >
          <Balance opponent={each} />
        </Row>
      )}
      empty={<Empty text={t.noOpponents} />}
    />
  );
}

/** The same record, as a bar. */
function Balance({ opponent: { wins, ties, losses } }: { opponent: Opponent }) {
  return (
    <span class="balance" aria-hidden="true">
      {Object.entries({ wins, ties, losses }).map(
        ([kind, count]) =>
          count > 0 && <span key={kind} class={kind} style={{ flexGrow: count }} />,
      )}
    </span>
  );
}
