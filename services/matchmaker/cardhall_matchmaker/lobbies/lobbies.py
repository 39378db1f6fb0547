"""Opening and changing lobbies, each in one transaction."""

import asyncio
import copy
import itertools
from collections.abc import Callable
from weakref import WeakValueDictionary

from cardhall.v1.table_pb2 import Table, TableSettings
from cardhall_matchmaker.lobbies.codes import code_from, read_code
from cardhall_matchmaker.lobbies.lobby import FREE, LOBBIES, Lobby, hosted_by, save_ended, save_open
from cardhall_matchmaker.matches.entries import MATCHES, seat_of, tables_of
from cardhall_matchmaker.matches.tables import Tables, new_table_id, plan_table
from cardhall_matchmaker.players.accounts import ACCOUNTS, bot_sitter, own_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.retries import request_mark, unguessable
from cardhall_runtime.errors import quoted

_MOST_REMATCHES_FOLLOWED = 50
_MOST_CODES_NAMED = 10


class Lobbies:
    def __init__(self, hall: Hall, tables: Tables, settings: MatchmakerSettings) -> None:
        self._hall = hall
        self._tables = tables
        self._secret = settings.internal_secret
        self._most_hosted = settings.lobbies_per_player
        self.life_ms = max(1, round(settings.lobby_minutes * 60_000))
        complaint = "you have tried too many wrong codes"
        self._guesses = Quota("codes", settings.code_tries, 300, Reason.TOO_MANY_TRIES, complaint)
        self._doors = WeakValueDictionary[str, asyncio.Lock]()

    async def create(
        self, host_id: str, mark: bytes, settings: TableSettings, *, start_when_full: bool
    ) -> Lobby:
        async def create(tx: Transaction) -> Lobby:
            code, lobby = await self._place_for(tx, mark, host_id)
            if not lobby:
                lobby = await self._open(tx, code, mark, host_id, settings)
                lobby.start_when_full = start_when_full
                await self._admit(tx, lobby, host_id)
                self._save(tx, lobby)
            return lobby

        return await self._hall.transact(create)

    async def join(self, player_id: str, code: str, mark: bytes) -> Lobby:
        async def join(tx: Transaction) -> Lobby:
            await tx.look(
                ACCOUNTS.read(player_id),
                tables_of(player_id).size,
                LOBBIES.read(read_code(code)),
                self._guesses.used(player_id),
            )
            lobby = await self._find(tx, player_id, code)
            if lobby.is_new(mark) and await self._admit(tx, lobby, player_id):
                self._save(tx, lobby)
            return lobby

        # Of those who arrive at once, all but one would only have to try again.
        async with self._doors.setdefault(read_code(code), asyncio.Lock()):
            return await self._hall.transact(join)

    async def join_rematch(self, player_id: str, table: Table, mark: bytes) -> Lobby:
        if seat_of(table, player_id) is None:
            raise Reason.NOT_INVITED("a rematch is for those who played the match")
        table, finished_id = await self._latest_rematch(player_id, table, mark)
        origin = _rematch_origin(table)

        async def join(tx: Transaction) -> Lobby:
            code, lobby = await self._place_for(tx, origin, player_id)
            if lobby and not lobby.is_new(mark):
                return lobby
            if not lobby or lobby.closed or lobby.table_id == finished_id:
                marks = lobby.marks if lobby else [mark]
                lobby = await self._open(tx, code, origin, player_id, table.settings)
                lobby.marks, lobby.start_when_full, lobby.rematch_of = marks, True, table.id
                lobby.invited = _player_ids(table)
                lobby.seats = [
                    FREE if each.player_id else bot_sitter(each.bot_level)
                    for each in table.occupants
                ]
            if await self._admit(tx, lobby, player_id):
                self._save(tx, lobby)
            return lobby

        return await self._hall.transact(join)

    async def change(
        self, player_id: str, code: str, mark: bytes, edit: Callable[[Lobby], None]
    ) -> Lobby:
        async def change(tx: Transaction) -> Lobby:
            lobby = await self._find(tx, player_id, code)
            if lobby.is_new(mark):
                before = copy.deepcopy(lobby)
                edit(lobby)
                if lobby != before:
                    self._save(tx, lobby)
            return lobby

        return await self._hall.transact(change)

    async def visit(self, player_id: str, code: str) -> Lobby:
        """The lobby, for a member. Its host's visits keep it from expiring."""

        async def visit(tx: Transaction) -> Lobby:
            lobby = await self._find(tx, player_id, code)
            lobby.require_member(player_id)
            ageing = lobby.expires_ms - tx.now < self.life_ms * 0.9
            if ageing and lobby.is_open and player_id == lobby.host_id:
                self._save(tx, lobby)
            return lobby

        return await self._hall.transact(visit)

    async def _latest_rematch(self, player_id: str, table: Table, mark: bytes) -> tuple[Table, str]:
        """The table to play again, and the id of its rematch if that is over and in the way.

        A rematch that the same players have finished takes the table's place, so that they meet
        whichever of their matches each one names.
        """
        for followed in itertools.count():
            origin = _rematch_origin(table)
            _, lobby = await self._place_for(Transaction(self._hall), origin, player_id)
            if not (lobby and lobby.started) or mark in lobby.marks:
                break
            if not await self._hall.get(MATCHES, lobby.table_id):  # the engine refused or lost it
                return table, lobby.table_id
            if not (played := await self._tables.if_ended(lobby.table_id)):
                break
            if _player_ids(played) != _player_ids(table):
                return table, lobby.table_id
            if not followed:
                start_again = table, lobby.table_id
            elif followed == _MOST_REMATCHES_FOLLOWED:
                return start_again
            table = played
        return table, ""

    async def _find(self, tx: Transaction, player_id: str, code: str) -> Lobby:
        await tx.look(LOBBIES.read(read_code(code)), self._guesses.used(player_id))
        await self._guesses.check(tx, player_id)
        if lobby := await tx.get(LOBBIES, read_code(code)):
            return lobby
        await self._guesses.spend(self._hall, player_id)
        raise Reason.NO_SUCH_LOBBY(
            f"the code {quoted(code)} is wrong or has expired: check it with the host"
        )

    async def _place_for(
        self, tx: Transaction, origin: bytes, player_id: str
    ) -> tuple[str, Lobby | None]:
        """The code that this origin leads to, and its lobby if that has been opened."""
        about_player = (
            ACCOUNTS.read(player_id),
            tables_of(player_id).size,
            hosted_by(player_id).size,
        )
        for clashes in itertools.count():
            code = code_from(unguessable(self._secret, b"%d %b" % (clashes, origin)))
            await tx.look(LOBBIES.read(code), *about_player)
            lobby = await tx.get(LOBBIES, code)
            if not lobby or lobby.origin == origin:
                break
        return code, lobby

    async def _open(
        self, tx: Transaction, code: str, origin: bytes, host_id: str, settings: TableSettings
    ) -> Lobby:
        [hosted] = await tx.look(hosted_by(host_id).size)
        if hosted >= self._most_hosted:
            codes = ", ".join((await hosted_by(host_id).ids(self._hall))[:_MOST_CODES_NAMED])
            raise Reason.TOO_MANY_LOBBIES(
                f"you are hosting {hosted} lobbies: join one ({codes}), then start or leave it",
                retry_after=60,
            )
        seats = [FREE] * settings.players
        return Lobby(
            code, origin, new_table_id(), host_id, settings.SerializeToString(), seats, tx.now
        )

    async def _admit(self, tx: Transaction, lobby: Lobby, player_id: str) -> bool:
        """Whether the player is new to the lobby."""
        is_new = not lobby.has(player_id)
        lobby.admit((await own_account(tx, player_id)).sitter)
        if is_new:
            await self._tables.admit(tx, player_id)
        return is_new

    def _save(self, tx: Transaction, lobby: Lobby) -> None:
        if lobby.is_open and lobby.start_when_full and not lobby.free_seats:
            lobby.start()
        if lobby.started:
            waiting = [LOBBIES.key(lobby.code)]
            excluded = () if lobby.settings.listed else lobby.removed
            plan_table(
                tx, lobby.table_id, lobby.settings, lobby.seats, waiting=waiting, excluded=excluded
            )
        if lobby.is_open:
            save_open(tx, lobby, life_ms=self.life_ms)
        else:
            save_ended(tx, lobby)


def _rematch_origin(table: Table) -> bytes:
    return request_mark("", "rematch", table.id)


def _player_ids(table: Table) -> list[str]:
    return [each.player_id for each in table.occupants]
