"""What is stored about a match, and the lists that it is in."""

from collections.abc import Sequence

import msgspec

from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import Reservation, Table
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.hall import Shelf, Transaction
from cardhall_matchmaker.storage.listings import Listing
from cardhall_runtime.errors import Refusal, quoted


class Entry(msgspec.Struct, omit_defaults=True):
    """A match is planned until its table has a commitment, and ended once it has an end time."""

    encoded: bytes
    planned_ms: int
    waiting: Sequence[str] = ()  # keys whose watchers want to hear when the table is made
    excluded: Sequence[str] = ()  # players whom the host removed from its private lobby

    def match(self, viewer_id: str = "") -> Match:
        match = Match.FromString(self.encoded)
        if (seat := seat_of(match.table, viewer_id)) is not None:
            match.seat = seat
        return match


MATCHES = Shelf("match", Entry)
ALL_TABLES = Listing("tables")
PUBLIC_TABLES = Listing("public-tables")


def tables_of(player_id: str) -> Listing:
    return Listing("tables", player_id)


def history_of(player_id: str) -> Listing:
    return Listing("history", player_id)


def leaderboard(game: str) -> Listing:
    return Listing("leaders", game)


def listings_while_unfinished(table: Table) -> list[Listing]:
    own = [tables_of(each.player_id) for each in table.occupants if each.player_id]
    return [ALL_TABLES, *own, *([PUBLIC_TABLES] if table.settings.listed else [])]


def unlist(tx: Transaction, entry: Entry) -> None:
    table = entry.match().table
    for listing in listings_while_unfinished(table):
        listing.remove(tx, entry.planned_ms, table.id)


def discard(tx: Transaction, entry: Entry) -> None:
    """Forget a match that has no table at the engine, and so will never end."""
    tx.remove(MATCHES, entry.match().table.id)
    unlist(tx, entry)


def seat_of(table: Table, player_id: str) -> int | None:
    ids = [each.player_id for each in table.occupants]
    return ids.index(player_id) if player_id and player_id in ids else None


def reservation(table: Table, player_id: str) -> Reservation:
    seat = [each.player_id for each in table.occupants].index(player_id)
    return Reservation(table_id=table.id, commitment=table.commitment, seat=seat)


def no_such_match(table_id: str) -> Refusal:
    return Reason.NO_SUCH_MATCH(
        f"there is no match {quoted(table_id)}: check the id; old matches are not kept"
    )
