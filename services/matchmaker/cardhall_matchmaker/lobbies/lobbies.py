"""Opening and changing lobbies, each in one transaction."""

import asyncio
import copy
import itertools
from collections.abc import Callable
from weakref import WeakValueDictionary

from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.lobbies.codes import code_from, read_code
from cardhall_matchmaker.lobbies.lobby import FREE, Lobby
from cardhall_matchmaker.lobbies.stored import (
    LOBBIES,
    hosted_by,
    save_closed,
    save_open,
    save_started,
)
from cardhall_matchmaker.matches.tables import Tables, new_table_id, plan_table, reads_for_seating
from cardhall_matchmaker.players.accounts import active_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.retries import keyed_hash
from cardhall_matchmaker.storage.script import RedisCommand
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import quoted
from cardhall_text.text import Text

_MOST_CODES_NAMED = 10
_SLOW_TURN_SECONDS = 60 * 60
_SLOW_LIFE_MS = 7 * 24 * 60 * 60 * 1000  # a slow game's players join on different days


class Lobbies:
    def __init__(
        self, store: MatchmakerStore, tables: Tables, settings: MatchmakerSettings
    ) -> None:
        self._store = store
        self._tables = tables
        self._secret = settings.internal_secret
        self._most_hosted = settings.lobbies_per_player
        self.life_ms = max(1, round(settings.lobby_minutes * 60_000))
        message = Text.of("you have tried too many wrong codes: try again in {seconds} s")
        self.wrong_codes = Quota("codes", settings.code_tries, 300, Reason.TOO_MANY_TRIES, message)
        self._join_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def create(
        self,
        host_id: str,
        request_hash: bytes,
        settings: TableSettings,
        *,
        start_when_full: bool,
        admit: Callable[[], None],
    ) -> Lobby:
        async def create(tx: Transaction) -> Lobby:
            code, lobby = await self.code_for(tx, request_hash, host_id)
            if not lobby:
                admit()
                lobby = await self.new_lobby(tx, code, request_hash, host_id, settings)
                lobby.start_when_full = start_when_full
                await self.add_player(tx, lobby, host_id)
            return lobby

        return await self._store.transact(create)

    async def join(self, player_id: str, code: str, request_hash: bytes) -> Lobby:
        """Once the lobby has started this seats nobody, and only finds it."""

        async def join(tx: Transaction) -> Lobby:
            lobby = await self._find(tx, player_id, code, *reads_for_seating(player_id))
            if not lobby.started and lobby.is_new(request_hash):
                await self.add_player(tx, lobby, player_id)
            return lobby

        # Simultaneous joins would conflict and retry, so this replica runs them one at a time.
        async with self._join_locks.setdefault(read_code(code), asyncio.Lock()):
            return await self._store.transact(join)

    async def change(
        self, player_id: str, code: str, request_hash: bytes, edit: Callable[[Lobby], None]
    ) -> Lobby:
        async def change(tx: Transaction) -> Lobby:
            lobby = await self._find(tx, player_id, code)
            if lobby.is_new(request_hash):
                before = copy.deepcopy(lobby)
                edit(lobby)
                if lobby != before:
                    self.save(tx, lobby)
            return lobby

        return await self._store.transact(change)

    async def get(self, player_id: str, code: str) -> Lobby:
        """For anyone who has the code, but a player whom the host removed."""
        lobby = await self._find(Transaction(self._store), player_id, code)
        lobby.require_not_removed(player_id)
        return lobby

    async def get_for_member(self, player_id: str, code: str) -> Lobby:
        """When the member is the host, this also postpones the lobby's expiry."""

        async def get(tx: Transaction) -> Lobby:
            lobby = await self._find(tx, player_id, code)
            lobby.require_member(player_id)
            needs_renewal = lobby.expires_ms - tx.now < self._life_of(lobby) * 0.9
            if needs_renewal and lobby.is_open and player_id == lobby.host_id:
                self.save(tx, lobby)
            return lobby

        return await self._store.transact(get)

    async def code_for(
        self, tx: Transaction, origin: bytes, player_id: str
    ) -> tuple[str, Lobby | None]:
        """The code derived from `origin`, and its lobby if that has already been opened."""
        prefetched = hosted_by(player_id).size, *reads_for_seating(player_id)
        for collisions in itertools.count():
            code = code_from(keyed_hash(self._secret, b"%d %b" % (collisions, origin)))
            await tx.read(LOBBIES.get_command(code), *prefetched)
            lobby = await tx.get(LOBBIES, code)
            if not lobby or lobby.origin == origin:
                break
        return code, lobby

    async def new_lobby(
        self, tx: Transaction, code: str, origin: bytes, host_id: str, settings: TableSettings
    ) -> Lobby:
        [hosted] = await tx.read(hosted_by(host_id).size)
        if hosted >= self._most_hosted:
            codes = tuple(await hosted_by(host_id).ids(self._store))[:_MOST_CODES_NAMED]
            raise Reason.TOO_MANY_LOBBIES(
                "you are hosting {count} lobbies: join one ({codes}), then start or leave it",
                count=hosted,
                codes=codes,
                retry_after=60,
            )
        seats = [FREE] * settings.players
        return Lobby(
            code, origin, new_table_id(), host_id, settings.SerializeToString(), seats, tx.now
        )

    async def add_player(self, tx: Transaction, lobby: Lobby, player_id: str) -> None:
        is_new = not lobby.has(player_id)
        lobby.seat_player((await active_account(tx, player_id)).participant)
        if is_new:
            await self._tables.check_limit(tx, player_id)
            self.save(tx, lobby)

    def save(self, tx: Transaction, lobby: Lobby) -> None:
        if lobby.is_open and lobby.start_when_full and not lobby.free_seats:
            lobby.start()
        if lobby.is_open:
            save_open(tx, lobby, life_ms=self._life_of(lobby))
        elif lobby.closed:
            save_closed(tx, lobby)
        else:
            plan_table(
                tx,
                lobby.table_id,
                lobby.settings,
                lobby.seats,
                waiting=[LOBBIES.key(lobby.code)],
                excluded=() if lobby.settings.listed else lobby.removed,
                host_id=lobby.host_id,
                invite_code=lobby.code,
                encoded_series=lobby.encoded_series,
            )
            save_started(tx, lobby, check_ms=self.life_ms)

    async def _find(
        self, tx: Transaction, player_id: str, typed: str, *prefetched: RedisCommand
    ) -> Lobby:
        code = read_code(typed)
        await tx.read(
            LOBBIES.get_command(code), self.wrong_codes.get_command(player_id), *prefetched
        )
        await self.wrong_codes.check(tx, player_id)
        if lobby := await tx.get(LOBBIES, code):
            return lobby
        await self.wrong_codes.spend(self._store, player_id)
        raise Reason.NO_SUCH_LOBBY(
            "the code {typed} is wrong or has expired: check it with the host", typed=quoted(typed)
        )

    def _life_of(self, lobby: Lobby) -> int:
        is_slow = lobby.settings.turn_seconds >= _SLOW_TURN_SECONDS
        return max(self.life_ms, _SLOW_LIFE_MS) if is_slow else self.life_ms
