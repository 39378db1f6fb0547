"""What an invite code does once its match has begun: it asks for a bot's seat, or watches."""

from dataclasses import dataclass

from cardhall.v1 import lobbies_pb2 as pb
from cardhall.v1.table_pb2 import JoinRequest, Reservation, Table
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.lobbies.lobby import Lobby
from cardhall_matchmaker.matches.stored import MATCHES, player_ids, tables_of
from cardhall_matchmaker.matches.tables import Tables, is_under_way
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account, active_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.token_streams import token_revoked

_MOST_LATE_COMERS = 100


@dataclass(frozen=True)
class LateComers:
    """The engine holds their requests and the host's answers. Each `lobby` here has started."""

    store: MatchmakerStore
    engine: EngineClient
    tables: Tables

    async def join(
        self, lobby: Lobby, player_id: str, request_hash: bytes, *, ask_for_seat: bool
    ) -> pb.Lobby:
        lobby.require_not_removed(player_id)
        table = await self.tables.present(lobby.table_id)
        if not (player_id in player_ids(table) or _is_waiting(table, player_id)):
            _require_bots_seat(table)
            if not ask_for_seat:
                raise Reason.ASK_FOR_SEAT(
                    "the match has begun, but a bot has a seat: you may ask the host for it"
                )
            table = await self._ask(table.id, player_id, request_hash)
        return _to_message(lobby, table, player_id)

    async def has_asked(self, lobby: Lobby, player_id: str) -> bool:
        stored = await self.store.get(MATCHES, lobby.table_id)
        return bool(
            stored and player_id in (*stored.late_comers, *player_ids(stored.match().table))
        )

    async def answer(self, lobby: Lobby, player_id: str) -> pb.Lobby:
        """The host's answer so far."""
        return _to_message(lobby, await self.tables.present(lobby.table_id), player_id)

    async def withdraw(self, lobby: Lobby, player_id: str, request_hash: bytes) -> None:
        table = await self.tables.present(lobby.table_id)
        if _is_waiting(table, player_id):
            player = JoinRequest(player_id=player_id)
            table = await self.engine.ask_to_join(table.id, player, request_hash, withdraw=True)
        if player_id in player_ids(table):
            raise Reason.LOBBY_STARTED("the host has let you in: join again to take your seat")

    async def table_to_watch(self, lobby: Lobby, player_id: str) -> str:
        table = await self.tables.present(lobby.table_id)
        settings = table.settings
        if not (settings.watch_by_code or settings.listed or player_id in player_ids(table)):
            raise Reason.WATCHING_OFF("this table can't be watched: ask the host to allow it")
        return table.id

    async def _ask(self, table_id: str, player_id: str, request_hash: bytes) -> Table:
        # The match goes in the player's index first, so that a ban reaches the table.
        account = await self.store.transact(self._index, table_id, player_id)
        player = JoinRequest(player_id=player_id, name=account.name, bot=account.bot)
        table = await self.engine.ask_to_join(table_id, player, request_hash)
        # A ban between those two steps told the engine before it had the request.
        if not (latest := await self.store.get(ACCOUNTS, player_id)) or latest.banned:
            await self.engine.revoke_access(table_id, player_id, vacate=True)
            raise token_revoked()
        return table

    async def _index(self, tx: Transaction, table_id: str, player_id: str) -> Account:
        account, stored = await active_account(tx, player_id), await tx.get(MATCHES, table_id)
        if not stored or stored.has_ended:
            raise _match_has_ended()
        if player_id not in stored.late_comers:
            if len(stored.late_comers) >= _MOST_LATE_COMERS:
                raise Reason.TABLE_FULL("too many people have asked for a seat at this table")
            await self.tables.check_limit(tx, player_id)
            stored.late_comers = [*stored.late_comers, player_id]
            tx.put(MATCHES, table_id, stored)
            tables_of(player_id).add(tx, stored.planned_ms, table_id)
        return account


def _is_waiting(table: Table, player_id: str) -> bool:
    return is_under_way(table) and any(each.player_id == player_id for each in table.join_requests)


def _require_bots_seat(table: Table) -> None:
    if not is_under_way(table):
        raise _match_has_ended()
    if not all(player_ids(table)):
        return
    if table.settings.watch_by_code or table.settings.listed:
        raise Reason.TABLE_FULL("the table is full, but you may watch it with the same code")
    raise Reason.TABLE_FULL("the table is full: join another, or host your own")


def _match_has_ended() -> Refusal:
    return Reason.LOBBY_CLOSED("that match has ended: ask its players for their next code")


def _to_message(lobby: Lobby, table: Table, player_id: str) -> pb.Lobby:
    """The table's id lets anyone watch, so a late-comer is told it only once they are let in."""
    message = pb.Lobby(
        code=lobby.code, settings=table.settings, occupants=table.occupants, host_id=table.host_id
    )
    if player_id in (ids := player_ids(table)):
        seat, message.table_id = ids.index(player_id), table.id
        place = Reservation(table_id=table.id, commitment=table.commitment, seat=seat)
        message.reservation.CopyFrom(place)
    elif _is_waiting(table, player_id):
        message.asked_for_seat = True
    else:
        _require_bots_seat(table)
        raise Reason.TURNED_AWAY("the host has not given you a seat at this table")
    return message
