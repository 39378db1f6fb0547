import { QueueService, type Ticket } from "@api/queue_pb";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { client, follow, listGames, reasonOf } from "../../api";
import { CardFan } from "../../app/CardFan";
import { Notice, PendingPage } from "../../app/Notice";
import { Actions, Page } from "../../app/Page";
import { useGoToSeat, usePreloadedTable } from "../../app/seats";
import { Button, LinkButton, useLoad } from "../../ui";
import { gameName } from "../wording";
import { t } from "./messages";
import "./Waiting.css";

const queue = client(QueueService);

/** Follows the player's ticket to its seat, and withdraws it if they go elsewhere first. */
function useTicket() {
  const [ticket, setTicket] = useState<Ticket>();
  const goToSeat = useGoToSeat();
  const watching = useLoad(
    (stop) =>
      follow(
        (signal) => queue.watchTicket({}, { signal }),
        (message) => setTicket((last) => message.ticket ?? last),
        stop,
      ),
    [],
  );
  const seat = ticket?.reservation;
  useEffect(() => {
    goToSeat(seat, { replace: true });
  }, [seat?.tableId]);

  const isMatched = useRef(false);
  isMatched.current = Boolean(seat);
  useEffect(
    () => () => {
      if (isMatched.current) return;
      // A match made at the last moment is rated, so its player is taken to it all the same.
      // If the call fails, the ticket soon expires unwatched.
      queue.leaveQueue({}).then(
        ({ reservation }) => goToSeat(reservation),
        () => {},
      );
    },
    [],
  );
  return { ...watching, ticket };
}

export function Waiting() {
  const { path, route } = useLocation();
  const { ticket, ...watching } = useTicket();
  usePreloadedTable();
  const games = useLoad(() => listGames(), []).value;

  if (reasonOf(watching.error) === "NO_TICKET") {
    return (
      <Notice title={t.notQueued} text={t.notQueuedText}>
        <LinkButton href={path} kind="main">
          {t.queueAgain}
        </LinkButton>
      </Notice>
    );
  }
  if (watching.error || !ticket) return <PendingPage {...watching} />;
  return (
    <Page title={t.searching}>
      <div class="notice searching">
        <CardFan indices={Array(Math.min(ticket.players, 5)).fill("")} />
        <h1>{t.searching}</h1>
        <p>{t.ratedTitle(gameName(games, ticket.game))}</p>
        <p class="soft" role="status">
          {t.waiting(ticket.waiting, ticket.players)}
        </p>
        <Timer ticket={ticket} />
      </div>
      <Actions>
        <Button wide onClick={() => route(path, true)}>
          {t.leaveQueue}
        </Button>
      </Actions>
    </Page>
  );
}

function Timer({ ticket }: { ticket: Ticket }) {
  const [began] = useState(Date.now() - ticket.waitedMs);
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const waited = Math.round((now - began) / 1000);
  const untilBots = (ticket.botsAfterSeconds ?? 0) - waited;
  return (
    <div role="timer">
      <p class="searching-time">
        {Math.floor(waited / 60)}:{String(waited % 60).padStart(2, "0")}
      </p>
      {untilBots > 0 && <p class="soft">{t.botsIn(untilBots)}</p>}
    </div>
  );
}
