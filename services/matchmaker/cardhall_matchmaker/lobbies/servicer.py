"""LobbyService."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from cardhall.v1 import lobbies_pb2 as pb
from cardhall.v1.play_pb2 import Heartbeat
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.lobbies.codes import read_code
from cardhall_matchmaker.lobbies.lobbies import Lobbies
from cardhall_matchmaker.lobbies.lobby import LOBBIES, PUBLIC_LOBBIES, Lobby, rematches_for
from cardhall_matchmaker.lobbies.rematches import rematches_awaiting
from cardhall_matchmaker.matches.entries import reservation
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.storage.hall import Hall
from cardhall_matchmaker.storage.news import News
from cardhall_matchmaker.storage.retries import mark_of
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream

HostRequest = pb.UpdateLobbyRequest | pb.AddBotsRequest | pb.ClearSeatRequest

_LEAST_GAP_SECONDS = 0.05  # a burst of arrivals becomes one message


@dataclass(frozen=True)
class LobbyServicer:
    auth: Authenticator
    hall: Hall
    news: News
    engine: Engine
    tables: Tables
    lobbies: Lobbies
    heartbeat_seconds: float

    async def create_lobby(
        self, request: pb.CreateLobbyRequest, call: Call
    ) -> pb.CreateLobbyResponse:
        me = await self.auth.player(call)
        settings = (await self.engine.check(request.settings)).settings
        lobby = await self.lobbies.create(
            me, mark_of(me, request), settings, start_when_full=request.start_when_full
        )
        return pb.CreateLobbyResponse(lobby=await self._shown(lobby, me))

    async def join_lobby(self, request: pb.JoinLobbyRequest, call: Call) -> pb.JoinLobbyResponse:
        me = await self.auth.player(call)
        lobby = await self.lobbies.join(me, request.code, mark_of(me, request))
        return pb.JoinLobbyResponse(lobby=await self._shown(lobby, me))

    async def watch_lobby(self, request: pb.WatchLobbyRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        pace = min(self.heartbeat_seconds, self.lobbies.life_ms / 3000)
        heartbeat = Heartbeat(interval_ms=round(pace * 1000))
        key = LOBBIES.key(read_code(request.code))
        with self.auth.streams.holding(me), self.news.watching(key) as wait_for_news:
            shown, beat_at = None, time.monotonic() + pace
            while True:
                lobby = await self._shown(await self.lobbies.visit(me, request.code), me)
                if lobby != shown:
                    await stream.send(pb.WatchLobbyResponse(lobby=lobby, heartbeat=heartbeat))
                    shown = lobby
                if lobby.HasField("reservation"):
                    return
                await asyncio.sleep(_LEAST_GAP_SECONDS)
                if not await wait_for_news(beat_at - time.monotonic()):
                    await self.auth.player(stream)
                    await stream.send(pb.WatchLobbyResponse(heartbeat=heartbeat))
                    beat_at = time.monotonic() + pace

    async def update_lobby(
        self, request: pb.UpdateLobbyRequest, call: Call
    ) -> pb.UpdateLobbyResponse:
        me = await self.auth.player(call)
        settings = (await self.engine.check(request.settings)).settings
        # The bots must be able to play the game, which may be another now.
        seats = (await self.lobbies.visit(me, request.code)).seats
        await self.engine.check(settings, sorted({s.bot_level for s in seats if s.bot_level}))
        lobby = await self._as_host(me, request, lambda lobby: lobby.change_settings(settings))
        return pb.UpdateLobbyResponse(lobby=lobby)

    async def add_bots(self, request: pb.AddBotsRequest, call: Call) -> pb.AddBotsResponse:
        me = await self.auth.player(call)
        settings = (await self.lobbies.visit(me, request.code)).settings
        [level] = (await self.engine.check(settings, [request.level])).bot_levels
        lobby = await self._as_host(me, request, lambda lobby: lobby.add_bots(level, request.count))
        return pb.AddBotsResponse(lobby=lobby)

    async def clear_seat(self, request: pb.ClearSeatRequest, call: Call) -> pb.ClearSeatResponse:
        me = await self.auth.player(call)
        lobby = await self._as_host(me, request, lambda lobby: lobby.clear(request.seat))
        return pb.ClearSeatResponse(lobby=lobby)

    async def leave_lobby(self, request: pb.LeaveLobbyRequest, call: Call) -> pb.LeaveLobbyResponse:
        me = await self.auth.player(call)
        await self.lobbies.change(
            me, request.code, mark_of(me, request), lambda lobby: lobby.leave(me)
        )
        return pb.LeaveLobbyResponse()

    async def start_lobby(self, request: pb.StartLobbyRequest, call: Call) -> pb.StartLobbyResponse:
        me = await self.auth.player(call)

        def start(lobby: Lobby) -> None:
            lobby.require_host(me)
            lobby.start()

        lobby = await self.lobbies.change(me, request.code, mark_of(me, request), start)
        return pb.StartLobbyResponse(lobby=await self._shown(lobby, me))

    async def list_lobbies(
        self, request: pb.ListLobbiesRequest, call: Call
    ) -> pb.ListLobbiesResponse:
        await self.auth.player(call)
        game = await self.engine.game_id(request.game)
        page = await PUBLIC_LOBBIES.page(
            self.hall,
            LOBBIES,
            request,
            lambda each: each.is_public and game in ("", each.settings.game),
        )
        return pb.ListLobbiesResponse(
            lobbies=[lobby.message() for lobby in page.values], next_page_token=page.next_token
        )

    async def join_rematch(
        self, request: pb.JoinRematchRequest, call: Call
    ) -> pb.JoinRematchResponse:
        me = await self.auth.player(call)
        table = await self.tables.ended(request.table_id)
        lobby = await self.lobbies.join_rematch(me, table, mark_of(me, request))
        return pb.JoinRematchResponse(lobby=await self._shown(lobby, me))

    async def watch_rematches(self, request: pb.WatchRematchesRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        heartbeat = Heartbeat(interval_ms=round(self.heartbeat_seconds * 1000))
        key = rematches_for(me).key
        with self.auth.streams.holding(me), self.news.watching(key) as wait_for_news:
            while True:
                lobbies = await rematches_awaiting(self.hall, me)
                await stream.send(pb.WatchRematchesResponse(lobbies=lobbies, heartbeat=heartbeat))
                await asyncio.sleep(_LEAST_GAP_SECONDS)
                if not await wait_for_news(self.heartbeat_seconds):
                    await self.auth.player(stream)

    async def _as_host(
        self, me: str, request: HostRequest, edit: Callable[[Lobby], None]
    ) -> pb.Lobby:
        def checked_edit(lobby: Lobby) -> None:
            lobby.require_host(me)
            lobby.require_open()
            edit(lobby)

        lobby = await self.lobbies.change(me, request.code, mark_of(me, request), checked_edit)
        return await self._shown(lobby, me)

    async def _shown(self, lobby: Lobby, me: str) -> pb.Lobby:
        message = lobby.message()
        if not lobby.has(me):
            return message
        message.table_id = lobby.table_id
        if lobby.started:
            message.reservation.CopyFrom(reservation(await self.tables.made(lobby.table_id), me))
        return message
