"""Tickets. A ticket is a player's place in a queue."""

from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.retries import RETRY_MS, Deduplicated
from cardhall_matchmaker.storage.store import Collection, Transaction, matchmaker_key


class Ticket(Deduplicated, rename={"participant": "sitter"}):
    """A waiting ticket expires unless its player is watching it."""

    participant: Participant
    game: str
    players: int
    mu: float
    joined_ms: int
    bots_after_seconds: int | None = None
    no_pauses: bool = False
    table_id: str = ""
    withdrawn: bool = False

    @property
    def queue(self) -> str:
        return f"{self.game}:{self.players}"

    @property
    def is_waiting(self) -> bool:
        return not (self.table_id or self.withdrawn)

    def waits_in(self, queue: str) -> bool:
        return self.is_waiting and self.queue == queue

    def accepts_bots(self, waited_seconds: float) -> bool:
        return self.bots_after_seconds is not None and waited_seconds >= self.bots_after_seconds

    def keep_position_of(self, old: "Ticket") -> None:
        if old.queue != self.queue:
            raise Reason.ALREADY_QUEUED(
                "you are waiting for {game} with {players} players: "
                "stop waiting there, and try again in a few seconds",
                game=old.game,
                players=old.players,
            )
        self.joined_ms = old.joined_ms


TICKETS = Collection("ticket", Ticket)  # by player


def queue_key(queue: str) -> str:
    """The set of the players who wait for one game and size of table."""
    return matchmaker_key("queue", queue)


def save_waiting(tx: Transaction, ticket: Ticket, *, life_ms: int) -> None:
    tx.put(TICKETS, ticket.participant.player_id, ticket, keep_ms=life_ms)
    tx.write("SADD", queue_key(ticket.queue), ticket.participant.player_id)
    Job.MATCH_QUEUE.schedule_if_absent(tx, ticket.queue)


def save_ended(tx: Transaction, ticket: Ticket) -> None:
    """Keep a matched or withdrawn ticket for a while, so that its player learns how it ended."""
    tx.put(TICKETS, ticket.participant.player_id, ticket, keep_ms=RETRY_MS)
    tx.write("SREM", queue_key(ticket.queue), ticket.participant.player_id)


async def withdraw_ticket(
    tx: Transaction, player_id: str, request_hash: bytes = b""
) -> Ticket | None:
    """Returns the ticket, if any. One that has already been matched keeps its table."""
    ticket = await tx.get(TICKETS, player_id)
    if ticket and (not request_hash or ticket.is_new(request_hash)):
        ticket.withdrawn = not ticket.table_id
        save_ended(tx, ticket)
        notify_watchers(tx, TICKETS.key(player_id))
    return ticket
