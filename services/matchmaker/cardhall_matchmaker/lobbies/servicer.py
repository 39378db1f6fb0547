"""LobbyService."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cardhall.v1 import lobbies_pb2 as pb
from cardhall.v1.play_pb2 import Heartbeat
from cardhall_matchmaker.admission import Admission
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.lobbies.codes import read_code
from cardhall_matchmaker.lobbies.late_comers import LateComers
from cardhall_matchmaker.lobbies.lobbies import Lobbies
from cardhall_matchmaker.lobbies.lobby import Lobby
from cardhall_matchmaker.lobbies.rematches import Rematches
from cardhall_matchmaker.lobbies.stored import (
    LOBBIES,
    PUBLIC_LOBBIES,
    open_lobbies_of,
    rematches_for,
)
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.notifier import ChangeNotifier
from cardhall_matchmaker.storage.retries import hash_request
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream

HostRequest = pb.UpdateLobbyRequest | pb.AddBotsRequest | pb.ClearSeatRequest

_LEAST_GAP_SECONDS = 0.05  # between messages, so that a burst of changes becomes one
_ANSWER_POLL_SECONDS = 0.5  # the engine doesn't announce a host's answer to a late-comer


@dataclass(frozen=True)
class LobbyServicer:
    auth: Authenticator
    admission: Admission
    store: MatchmakerStore
    notifier: ChangeNotifier
    engine: EngineClient
    tables: Tables
    lobbies: Lobbies
    rematches: Rematches
    late_comers: LateComers
    heartbeat_seconds: float

    async def create_lobby(
        self, request: pb.CreateLobbyRequest, call: Call
    ) -> pb.CreateLobbyResponse:
        me = await self.auth.player(call)
        settings = (await self.engine.check(request.settings)).settings
        lobby = await self.lobbies.create(
            me,
            hash_request(me, request),
            settings,
            start_when_full=request.start_when_full,
            admit=partial(self.admission.check, call),
        )
        return pb.CreateLobbyResponse(lobby=await self._to_message(lobby, me))

    async def join_lobby(self, request: pb.JoinLobbyRequest, call: Call) -> pb.JoinLobbyResponse:
        me = await self.auth.player(call)
        request_hash = hash_request(me, request)
        lobby = await self.lobbies.join(me, request.code, request_hash)
        if lobby.started and not lobby.has(me):
            late = await self.late_comers.join(
                lobby, me, request_hash, ask_for_seat=request.ask_for_seat
            )
            return pb.JoinLobbyResponse(lobby=late)
        return pb.JoinLobbyResponse(lobby=await self._to_message(lobby, me))

    async def watch_lobby(self, request: pb.WatchLobbyRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        interval = min(self.heartbeat_seconds, self.lobbies.life_ms / 3000)
        heartbeat = Heartbeat(interval_ms=round(interval * 1000))
        key = LOBBIES.key(read_code(request.code))
        with self.auth.streams.holding(me), self.notifier.watching(key) as wait_for_change:
            sent, heartbeat_at = None, time.monotonic() + interval
            first = await self.lobbies.get(me, request.code)
            is_late = await self._is_late_comer(first, me)
            while True:
                if is_late:
                    lobby = await self.late_comers.answer(first, me)
                else:
                    stored = await self.lobbies.get_for_member(me, request.code)
                    lobby = await self._to_message(stored, me)
                if lobby != sent:
                    await stream.send(pb.WatchLobbyResponse(lobby=lobby, heartbeat=heartbeat))
                    sent = lobby
                if lobby.HasField("reservation"):
                    return
                await asyncio.sleep(_LEAST_GAP_SECONDS)
                left = heartbeat_at - time.monotonic()
                await wait_for_change(min(left, _ANSWER_POLL_SECONDS) if is_late else left)
                if time.monotonic() >= heartbeat_at:
                    await self.auth.player(stream)  # the token may have expired
                    await stream.send(pb.WatchLobbyResponse(heartbeat=heartbeat))
                    heartbeat_at = time.monotonic() + interval

    async def update_lobby(
        self, request: pb.UpdateLobbyRequest, call: Call
    ) -> pb.UpdateLobbyResponse:
        me = await self.auth.player(call)
        settings = (await self.engine.check(request.settings)).settings
        # The bots must be able to play the game, which this request may change.
        seats = (await self.lobbies.get_for_member(me, request.code)).seats
        await self.engine.check(settings, sorted({s.bot_level for s in seats if s.bot_level}))
        lobby = await self._as_host(me, request, lambda lobby: lobby.change_settings(settings))
        return pb.UpdateLobbyResponse(lobby=lobby)

    async def add_bots(self, request: pb.AddBotsRequest, call: Call) -> pb.AddBotsResponse:
        me = await self.auth.player(call)
        settings = (await self.lobbies.get_for_member(me, request.code)).settings
        [level] = (await self.engine.check(settings, [request.level])).bot_levels
        lobby = await self._as_host(me, request, lambda lobby: lobby.add_bots(level, request.count))
        return pb.AddBotsResponse(lobby=lobby)

    async def clear_seat(self, request: pb.ClearSeatRequest, call: Call) -> pb.ClearSeatResponse:
        me = await self.auth.player(call)
        lobby = await self._as_host(me, request, lambda lobby: lobby.clear(request.seat))
        return pb.ClearSeatResponse(lobby=lobby)

    async def leave_lobby(self, request: pb.LeaveLobbyRequest, call: Call) -> pb.LeaveLobbyResponse:
        me = await self.auth.player(call)
        request_hash = hash_request(me, request)
        lobby = await self.lobbies.change(
            me, request.code, request_hash, lambda lobby: lobby.leave(me)
        )
        if await self._is_late_comer(lobby, me):
            await self.late_comers.withdraw(lobby, me, request_hash)
        return pb.LeaveLobbyResponse()

    async def start_lobby(self, request: pb.StartLobbyRequest, call: Call) -> pb.StartLobbyResponse:
        me = await self.auth.player(call)

        def start(lobby: Lobby) -> None:
            lobby.require_host(me)
            lobby.start()

        lobby = await self.lobbies.change(me, request.code, hash_request(me, request), start)
        return pb.StartLobbyResponse(lobby=await self._to_message(lobby, me))

    async def list_lobbies(
        self, request: pb.ListLobbiesRequest, call: Call
    ) -> pb.ListLobbiesResponse:
        await self.auth.player(call)
        game = await self.engine.game_id(request.game)
        lobbies, token = await PUBLIC_LOBBIES.page(
            self.store, LOBBIES, request, lambda s: s.is_public and game in ("", s.settings.game)
        )
        return pb.ListLobbiesResponse(lobbies=map(Lobby.to_message, lobbies), next_page_token=token)

    async def list_my_lobbies(
        self, _: pb.ListMyLobbiesRequest, call: Call
    ) -> pb.ListMyLobbiesResponse:
        me = await self.auth.player(call)
        lobbies = await open_lobbies_of(Transaction(self.store), me)
        return pb.ListMyLobbiesResponse(lobbies=[await self._to_message(it, me) for it in lobbies])

    async def find_table(self, request: pb.FindTableRequest, call: Call) -> pb.FindTableResponse:
        me = await self.auth.player(call)
        lobby = await self.lobbies.get(me, request.code)
        if not lobby.started:
            raise Reason.MATCH_NOT_BEGUN("the match has not begun: try again once it has")
        return pb.FindTableResponse(table_id=await self.late_comers.table_to_watch(lobby, me))

    async def join_rematch(
        self, request: pb.JoinRematchRequest, call: Call
    ) -> pb.JoinRematchResponse:
        me = await self.auth.player(call)
        lobby = await self.rematches.join(
            me,
            request.table_id,
            hash_request(me, request),
            with_changes=request.with_changes,
            admit=partial(self.admission.check, call),
        )
        return pb.JoinRematchResponse(lobby=await self._to_message(lobby, me))

    async def watch_rematches(self, request: pb.WatchRematchesRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        heartbeat = Heartbeat(interval_ms=round(self.heartbeat_seconds * 1000))
        key = rematches_for(me).key
        with self.auth.streams.holding(me), self.notifier.watching(key) as wait_for_change:
            while True:
                lobbies = map(Lobby.to_message, await self.rematches.waiting_for(me))
                await stream.send(pb.WatchRematchesResponse(lobbies=lobbies, heartbeat=heartbeat))
                await asyncio.sleep(_LEAST_GAP_SECONDS)
                if not await wait_for_change(self.heartbeat_seconds):
                    await self.auth.player(stream)

    async def _as_host(
        self, me: str, request: HostRequest, edit: Callable[[Lobby], None]
    ) -> pb.Lobby:
        def checked_edit(lobby: Lobby) -> None:
            lobby.require_host(me)
            lobby.require_open()
            edit(lobby)

        lobby = await self.lobbies.change(me, request.code, hash_request(me, request), checked_edit)
        return await self._to_message(lobby, me)

    async def _is_late_comer(self, lobby: Lobby, me: str) -> bool:
        return lobby.started and not lobby.has(me) and await self.late_comers.has_asked(lobby, me)

    async def _to_message(self, lobby: Lobby, me: str) -> pb.Lobby:
        message = lobby.to_message()
        if not lobby.has(me):
            return message
        message.table_id = lobby.table_id
        if lobby.started:
            message.reservation.CopyFrom(await self.tables.reservation(lobby.table_id, me))
        return message
