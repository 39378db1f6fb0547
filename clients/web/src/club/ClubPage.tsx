import type { Game } from "@api/games_pb";
import type { Season } from "@api/seasons_pb";
import { type Tournament, TournamentStatus } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { listGames, me } from "../api";
import { CardFan } from "../app/CardFan";
import { Empty, Pending } from "../app/Notice";
import { Page } from "../app/Page";
import { dotted, Row, Rows } from "../app/Rows";
import { PagedList } from "../pages/lists/PagedList";
import { ago, gameName, isolated } from "../pages/wording";
import { Button, Icon, LinkButton, useLoad } from "../ui";
import { seasons, tournaments } from "./api";
import { t } from "./messages";
import { SeasonSheet } from "./season/SeasonSheet";
import { seasonPath, stageOf, titleOf } from "./wording";

/** The player's tournaments and seasons. */
export function ClubPage() {
  const games = useLoad(() => listGames(), []).value;
  return (
    <Page title={t.tournaments}>
      <section class="club-welcome on-felt">
        <CardFan indices={["Q", "K", "A"]} suit={1} />
        <h1>{t.welcome}</h1>
        <p>{t.welcomeText}</p>
        <div class="club-ways">
          <LinkButton href="/tournaments/new" kind="main">
            {t.newTournament}
          </LinkButton>
          <LinkButton href="/join" kind="quiet">
            {t.enterCode}
          </LinkButton>
        </div>
      </section>
      <h2>{t.yourTournaments}</h2>
      <PagedList
        live
        load={async (paging, signal) => {
          const page = await tournaments.listTournaments(paging, { signal });
          return [page.tournaments, page.nextPageToken];
        }}
        row={(each) => <TournamentRow key={each.code} tournament={each} games={games} />}
        empty={<Empty text={t.noTournaments} />}
      />
      <Seasons />
    </Page>
  );
}

interface RowProps {
  tournament: Tournament;
  games: readonly Game[] | undefined;
}

function TournamentRow({ tournament, games }: RowProps) {
  const { code, status, settings, organisers, createTime } = tournament;
  const isOn = [TournamentStatus.PLAYING, TournamentStatus.BETWEEN_ROUNDS].includes(status);
  return (
    <Row
      href={`/tournament/${code}`}
      marked={isOn}
      badge={<Icon name="flag" />}
      title={isolated(titleOf(tournament, games))}
      details={dotted(
        stageOf(tournament),
        settings?.name && gameName(games, settings.table?.game),
        organisers.some(({ playerId }) => playerId === me.value?.id) && t.organiser,
        ago(createTime),
      )}
    >
      <Icon name="next" />
    </Row>
  );
}

function Seasons() {
  const list = useLoad((signal) => seasons.listSeasons({}, { signal }), []);
  const [isMaking, setMaking] = useState(false);
  const { route } = useLocation();
  const make = async (chosen: Pick<Season, "name" | "bestNights">) => {
    const { season } = await seasons.createSeason(chosen);
    route(seasonPath(season?.name ?? ""));
  };
  const mine = list.value?.seasons;
  return (
    <>
      <div class="club-heading">
        <h2>{t.seasons}</h2>
        <Button icon="plus" onClick={() => setMaking(true)}>
          {t.newSeason}
        </Button>
      </div>
      {!mine && <Pending {...list} />}
      {mine?.length === 0 && <Empty text={t.noSeasons} />}
      {mine && mine.length > 0 && (
        <Rows>
          {mine.map(({ name, bestNights, isOrganiser }) => (
            <Row
              key={name}
              href={seasonPath(name)}
              badge={<Icon name="trophy" />}
              title={isolated(name)}
              details={dotted(t.counting(bestNights), isOrganiser && t.organiser)}
            >
              <Icon name="next" />
            </Row>
          ))}
        </Rows>
      )}
      {isMaking && <SeasonSheet save={make} onClose={() => setMaking(false)} />}
    </>
  );
}
