"""Rematches. A rematch is a lobby whose code is derived from the id of the table before it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cardhall.v1.table_pb2 import Table
from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.lobbies.lobbies import Lobbies
from cardhall_matchmaker.lobbies.lobby import FREE, Lobby
from cardhall_matchmaker.lobbies.stored import LOBBIES, rematches_for
from cardhall_matchmaker.matches.stored import player_ids
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import bot_participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.retries import hash_action
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction

_MOST_FOLLOWED = 50


class _Latest(NamedTuple):
    table: Table  # to be played again
    finished_id: str  # that table's own finished rematch, if any, which a new lobby must replace
    last_id: str  # the match that has the running score


@dataclass(frozen=True)
class Rematches:
    store: MatchmakerStore
    archive: Archive
    tables: Tables
    lobbies: Lobbies

    async def join(
        self,
        player_id: str,
        table_id: str,
        request_hash: bytes,
        *,
        with_changes: bool,
        admit: Callable[[], None],
    ) -> Lobby:
        table = (await self.tables.wait_until_ended(table_id)).match().table
        if player_id not in player_ids(table):
            raise Reason.NOT_INVITED("a rematch is for those who played the match")
        table, finished_id, last_id = await self._latest(player_id, table, request_hash)
        last = await self.tables.wait_until_ended(last_id)
        origin = _origin(table)

        async def join(tx: Transaction) -> Lobby:
            code, lobby = await self.lobbies.code_for(tx, origin, player_id)
            if lobby and not lobby.is_new(request_hash):
                return lobby
            if not lobby or lobby.closed or lobby.table_id == finished_id:
                admit()
                request_hashes = lobby.request_hashes if lobby else [request_hash]
                lobby = await self.lobbies.new_lobby(tx, code, origin, player_id, table.settings)
                lobby.request_hashes = request_hashes
                lobby.start_when_full = not with_changes
                lobby.encoded_series, lobby.removed = last.encoded_series, list(last.excluded)
                lobby.rematch_of, lobby.invited = table.id, player_ids(table)
                lobby.seats = [
                    FREE if each.player_id else bot_participant(each.bot_level)
                    for each in table.occupants
                ]
            elif with_changes and lobby.is_open and lobby.host_id == player_id:
                lobby.start_when_full = False
                self.lobbies.save(tx, lobby)
            await self.lobbies.add_player(tx, lobby, player_id)
            return lobby

        return await self.store.transact(join)

    async def waiting_for(self, player_id: str) -> list[Lobby]:
        """The open rematches with a free seat for this player, newest first."""
        codes = await rematches_for(player_id).ids(self.store)
        lobbies = (await self.store.get_many(LOBBIES, codes[::-1])).values()
        return [lobby for lobby in lobbies if lobby and lobby.is_waiting_for(player_id)]

    async def _latest(self, player_id: str, table: Table, request_hash: bytes) -> _Latest:
        """Follow finished rematches to the last table that had the same players.

        Players then meet, whichever of their matches each one names.
        """
        for followed in itertools.count():
            tx = Transaction(self.store)
            _, lobby = await self.lobbies.code_for(tx, _origin(table), player_id)
            if not (lobby and lobby.started) or request_hash in lobby.request_hashes:
                break
            if not await self.archive.find(lobby.table_id):  # the engine refused or lost it
                return _Latest(table, lobby.table_id, table.id)
            if not (played := await self.tables.get_if_ended(lobby.table_id)):
                break
            if player_ids(played) != player_ids(table):
                return _Latest(table, lobby.table_id, played.id)
            if not followed:
                first = table, lobby.table_id
            elif followed == _MOST_FOLLOWED:
                # A new chain starts at the first table, which bounds the work of one call.
                return _Latest(*first, played.id)
            table = played
        return _Latest(table, "", table.id)


def _origin(table: Table) -> bytes:
    return hash_action("", "rematch", table.id)
