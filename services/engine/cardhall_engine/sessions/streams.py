"""Attaches a player's or a spectator's stream to its table, and sends it heartbeats."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardhall.v1.play_pb2 import Heartbeat, PlayResponse, WatchRequest
from cardhall_engine.sessions.host_check import HostCheck
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.sessions.session import TableSession
from cardhall_engine.sessions.viewer import MOST_MISSED_HEARTBEATS, Viewer
from cardhall_engine.table.model import Table
from cardhall_engine.table.seats import seat_of_viewer
from cardhall_engine.updates.visibility import ViewOptions
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.background import spawn
from cardhall_runtime.calls import Stream
from cardhall_runtime.tokens import token_hash
from cardhall_wire.presentation import Presentation


class ViewerStreams:
    def __init__(
        self,
        sessions: SessionRegistry,
        auth: Authenticator,
        heartbeat_seconds: float,
        absent_ms: int,
    ) -> None:
        self._sessions = sessions
        self._auth = auth
        self._absent_ms = absent_ms
        self._interval = heartbeat_seconds
        heartbeat = Heartbeat(interval_ms=round(heartbeat_seconds * 1000))
        self._heartbeat = PlayResponse(heartbeat=heartbeat).SerializeToString()
        self._timers: dict[TableSession, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def viewing(
        self, request: WatchRequest, stream: Stream, player_id: str
    ) -> AsyncIterator[tuple[TableSession, Viewer]]:
        def viewer_for(table: Table) -> Viewer:
            seat = seat_of_viewer(table, player_id)
            how = Presentation.of(request.extras, stream.language())
            options = ViewOptions(seat, request.legal_moves, request.suggestion, how)
            return Viewer(
                stream,
                options,
                token_hash(stream.bearer()),
                self._heartbeat,
                request.extras.presence,
            )

        with self._sessions.open(request.table_id) as session:
            viewer = await session.add_viewer(request.cursor, viewer_for)
            if session not in self._timers:
                self._timers[session] = asyncio.create_task(self._send_heartbeats(session))
            try:
                yield session, viewer
            finally:
                session.remove_viewer(viewer)
                if not session.broadcaster.viewers:
                    self._timers.pop(session).cancel()

    async def _send_heartbeats(self, session: TableSession) -> None:
        """Each table has its own timer, so that an engine's heartbeats are spread out."""
        host_check = HostCheck(session, self._absent_ms)
        while True:
            await asyncio.sleep(self._interval)
            # This renews the subscription to the table, and finds any change whose notice was lost.
            session.resynchroniser.start()
            session.presence.expire_reports(MOST_MISSED_HEARTBEATS * self._interval)
            spawn(host_check.run(), table_id=session.id)
            for viewer in session.broadcaster.viewers:
                viewer.send_heartbeat()
                spawn(self._auth.token_streams.check(viewer.token_hash), table_id=session.id)
