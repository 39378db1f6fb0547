"""What is stored about a match, and the indexes that list it."""

from collections.abc import Sequence

import msgspec

from cardhall.v1.matches_pb2 import Match, Series
from cardhall.v1.table_pb2 import Table
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.indexes import SortedIndex
from cardhall_matchmaker.storage.store import Collection, Transaction
from cardhall_runtime.errors import Refusal, quoted

# What a match shows in place of a player who has deleted their account.
DELETED_ID, DELETED_NAME = "deleted", "Deleted player"


class StoredMatch(msgspec.Struct, omit_defaults=True):
    """A match is first planned, then has a table at the engine, and then has ended."""

    encoded: bytes  # a Match message
    planned_ms: int
    waiting: Sequence[str] = ()  # keys whose watchers are notified when the table exists
    excluded: Sequence[str] = ()  # players whom the host removed from its private lobby
    invite_code: str = ""
    encoded_series: bytes = b""  # the running score: before this match or, once it ends, after
    late_comers: Sequence[str] = ()  # all who have asked for a bot's seat, whatever the answer
    askers: Sequence[str] = ()  # once it has ended: its `late_comers`
    archived: bool = False  # for Redis's copy: the database has it too

    def match(self, viewer_id: str = "", present: Table | None = None) -> Match:
        """`present` is the table as the engine has it now, which names any late-comers."""
        match = Match.FromString(self.encoded)
        for seat, occupant in enumerate(present.occupants if present else ()):
            if occupant.took_over_from:
                match.table.occupants[seat].CopyFrom(occupant)
        if viewer_id and viewer_id in (ids := player_ids(match.table)):
            match.seat, match.invite_code = ids.index(viewer_id), self.invite_code
            if self.encoded_series:
                match.series.CopyFrom(self.series)
        return match

    @property
    def series(self) -> Series:
        return Series.FromString(self.encoded_series)

    @property
    def has_ended(self) -> bool:
        return self.match().HasField("end_time")

    @property
    def ended_ms(self) -> int:
        return self.match().end_time.ToMilliseconds()

    def has_players(self) -> bool:
        return any(each not in ("", DELETED_ID) for each in player_ids(self.match().table))

    def everyone_named(self) -> set[str]:
        """The ids of its players, and of any other whom it or its table mentions."""
        scored = (each.player_id for each in self.series.scores)
        ids = {*player_ids(self.match().table), *scored, *self.excluded, *self.askers}
        return ids - {"", DELETED_ID}


MATCHES = Collection("match", StoredMatch)
ALL_TABLES = SortedIndex("tables")
PUBLIC_TABLES = SortedIndex("public-tables")


def tables_of(player_id: str) -> SortedIndex:
    return SortedIndex("tables", player_id)


def history_of(player_id: str) -> SortedIndex:
    return SortedIndex("history", player_id)


def leaderboard(game: str) -> SortedIndex:
    return SortedIndex("leaders", game)


def indexes_while_unfinished(table: Table) -> list[SortedIndex]:
    own = [tables_of(each.player_id) for each in table.occupants if each.player_id]
    return [ALL_TABLES, *own, *([PUBLIC_TABLES] if table.settings.listed else [])]


def unlist(tx: Transaction, stored: StoredMatch) -> None:
    table = stored.match().table
    for index in (*indexes_while_unfinished(table), *map(tables_of, stored.late_comers)):
        index.remove(tx, stored.planned_ms, table.id)


async def discard(tx: Transaction, table_id: str) -> None:
    """Forget an unfinished match that has no table at the engine, and so will never end."""
    if (stored := await tx.get(MATCHES, table_id)) and not stored.has_ended:
        tx.remove(MATCHES, table_id)
        unlist(tx, stored)


def player_ids(table: Table) -> list[str]:
    """By seat. A seat that one of the server's bots holds has an empty id."""
    return [each.player_id for each in table.occupants]


def no_such_match(table_id: str) -> Refusal:
    return Reason.NO_SUCH_MATCH("there is no match {typed}: check the id", typed=quoted(table_id))
