import type { Game } from "@api/games_pb";
import type { Lobby } from "@api/lobbies_pb";
import type { Match } from "@api/matches_pb";
import { useState } from "preact/hooks";
import { me } from "../../api";
import { enteredTournament } from "../../app/entered";
import { Pending } from "../../app/Notice";
import { dotted, Row, Rows } from "../../app/Rows";
import { listOf } from "../../i18n";
import { Button, Icon, LinkButton, useLoad } from "../../ui";
import { isFree } from "../lobby/lobbies";
import { t as shared } from "../messages";
import { useRefresh } from "../useRefresh";
import { ago, company, gameName, isolated } from "../wording";
import { t } from "./messages";
import { loadUnfinished } from "./unfinished";

const SHOWN_AT_FIRST = 4;

type Games = readonly Game[] | undefined;

export function YourTables({ games }: { games: Games }) {
  const unfinished = useLoad(loadUnfinished, []);
  const [showAll, setShowAll] = useState(false);
  useRefresh(unfinished, true);
  if (unfinished.error) return <Pending {...unfinished} />;

  const { matches = [], rematches = [], lobbies = [] } = unfinished.value ?? {};
  const tournament = enteredTournament.value;
  if (!(matches.length || rematches.length || lobbies.length || tournament)) return null;
  const shown = showAll ? matches : matches.slice(0, SHOWN_AT_FIRST);
  // Whatever waits for the player comes first.
  const rows = (waiting: boolean) => [
    ...shown
      .filter((match) => Boolean(match.turn?.yours) === waiting)
      .map((match) => <MatchRow key={match.table?.id} match={match} games={games} />),
    ...lobbies
      .filter((lobby) => isMineToStart(lobby) === waiting)
      .map((lobby) => <LobbyRow key={lobby.code} lobby={lobby} games={games} />),
  ];
  return (
    <section class="stack">
      <h2>{t.yourTables}</h2>
      <Rows>
        {tournament && (
          <Row
            href={`/tournament/${tournament}`}
            badge={<Icon name="flag" />}
            title={t.tournament}
            details={tournament}
          >
            <Icon name="next" />
          </Row>
        )}
        {rematches.map((each) => (
          <RematchRow key={each.code} lobby={each} games={games} />
        ))}
        {rows(true)}
        {rows(false)}
      </Rows>
      {shown.length < matches.length && (
        <Button onClick={() => setShowAll(true)}>{t.showAll(matches.length)}</Button>
      )}
    </section>
  );
}

function isMineToStart(lobby: Lobby): boolean {
  return lobby.hostId === me.value?.id && !lobby.occupants.some(isFree);
}

function RematchRow({ lobby, games }: { lobby: Lobby; games: Games }) {
  const host = lobby.occupants.find((each) => each.playerId === lobby.hostId);
  return (
    <Row
      marked
      badge={<Icon name="again" />}
      title={t.asksRematch(isolated(host?.name ?? ""))}
      details={gameName(games, lobby.settings?.game)}
    >
      <LinkButton href={`/rematch/${lobby.rematchOf}`} kind="solid">
        {t.accept}
      </LinkButton>
    </Row>
  );
}

function LobbyRow({ lobby, games }: { lobby: Lobby; games: Games }) {
  const filled = lobby.occupants.filter((each) => !isFree(each)).length;
  return (
    <Row
      href={`/join/${lobby.code}`}
      marked={isMineToStart(lobby)}
      badge={<Icon name="people" />}
      title={dotted(
        gameName(games, lobby.settings?.game),
        isMineToStart(lobby) ? t.readyToStart : t.lobby,
      )}
      details={dotted(t.seatsFilled(filled, lobby.occupants.length), lobby.code)}
    >
      <Icon name="next" />
    </Row>
  );
}

function MatchRow({ match: { table, seat, turn }, games }: { match: Match; games: Games }) {
  if (!table) return null;
  const awaited = table.occupants.filter((_, each) => each !== seat && turn?.asked.includes(each));
  const waiting =
    awaited.length > 0 && t.waitingFor(listOf(awaited.map((each) => isolated(each.name))));
  return (
    <Row
      href={`/table/${table.id}`}
      marked={turn?.yours}
      badge={<Icon name={turn?.yours ? "play" : "clock"} />}
      title={dotted(gameName(games, table.settings?.game), turn?.yours ? t.yourTurn : waiting)}
      details={dotted(
        shared.with(company(table.occupants, seat)),
        table.rated && shared.rated,
        ago(table.createTime),
      )}
    >
      <Icon name="next" />
    </Row>
  );
}
