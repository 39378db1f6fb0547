"""What is stored about a place in a queue."""

from cardhall_matchmaker.players.accounts import Sitter
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.chores import Chore
from cardhall_matchmaker.storage.hall import Shelf, Transaction, hall_key
from cardhall_matchmaker.storage.news import announce
from cardhall_matchmaker.storage.retries import RETRY_MS, Marked


class Ticket(Marked):
    """While it waits, its key expires unless a watcher keeps it alive."""

    sitter: Sitter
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

    def take_place_of(self, old: "Ticket") -> None:
        if old.queue != self.queue:
            raise Reason.ALREADY_QUEUED(
                f"you are waiting for {old.game} with {old.players} players: "
                "stop waiting there, and try again in a few seconds"
            )
        self.joined_ms = old.joined_ms


TICKETS = Shelf("ticket", Ticket)  # by player


def queue_key(queue: str) -> str:
    """The set of the players who wait for one game and size of table."""
    return hall_key("queue", queue)


def save_waiting(tx: Transaction, ticket: Ticket, *, life_ms: int) -> None:
    tx.put(TICKETS, ticket.sitter.player_id, ticket, keep_ms=life_ms)
    tx.write("SADD", queue_key(ticket.queue), ticket.sitter.player_id)
    Chore.MATCH_QUEUE.ensure(tx, ticket.queue)


def save_done(tx: Transaction, ticket: Ticket) -> None:
    """Keep a matched or withdrawn ticket for a while, so that its player can learn which."""
    tx.put(TICKETS, ticket.sitter.player_id, ticket, keep_ms=RETRY_MS)
    tx.write("SREM", queue_key(ticket.queue), ticket.sitter.player_id)


async def withdraw_ticket(tx: Transaction, player_id: str, mark: bytes = b"") -> Ticket | None:
    """The player's ticket afterwards. One that was matched first keeps its table."""
    ticket = await tx.get(TICKETS, player_id)
    if ticket and (not mark or ticket.is_new(mark)):
        ticket.withdrawn = not ticket.table_id
        save_done(tx, ticket)
        announce(tx, TICKETS.key(player_id))
    return ticket
