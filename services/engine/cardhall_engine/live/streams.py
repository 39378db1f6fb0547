"""The life of a player's or a spectator's stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardhall.v1.play_pb2 import Heartbeat, PlayResponse, WatchRequest
from cardhall_engine.live.room import Room
from cardhall_engine.live.rooms import Rooms
from cardhall_engine.live.viewer import Viewer
from cardhall_engine.picture import Lens
from cardhall_engine.table.model import Table
from cardhall_engine.table.seats import seat_of_viewer
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.background import spawn
from cardhall_runtime.calls import Stream
from cardhall_runtime.tokens import token_hash
from cardhall_wire.presentation import Presentation


class Streams:
    def __init__(self, rooms: Rooms, auth: Authenticator, heartbeat_seconds: float) -> None:
        self._rooms = rooms
        self._auth = auth
        self._interval = heartbeat_seconds
        heartbeat = Heartbeat(interval_ms=round(heartbeat_seconds * 1000))
        self._heartbeat = PlayResponse(heartbeat=heartbeat).SerializeToString()
        self._beating: dict[Room, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def viewing(
        self, request: WatchRequest, stream: Stream, player_id: str
    ) -> AsyncIterator[tuple[Room, Viewer]]:
        def viewer_for(table: Table) -> Viewer:
            seat = seat_of_viewer(table, player_id)
            how = Presentation.of(request.extras, stream.language())
            lens = Lens(seat, request.legal_moves, request.suggestion, how)
            return Viewer(stream, lens, token_hash(stream.bearer()), self._heartbeat)

        with self._rooms.enter(request.table_id) as room:
            viewer = await room.admit(request.cursor, viewer_for)
            if room not in self._beating:
                self._beating[room] = asyncio.create_task(self._beat(room))
            try:
                yield room, viewer
            finally:
                room.viewers.remove(viewer)
                viewer.close()
                if not room.viewers:
                    self._beating.pop(room).cancel()

    async def _beat(self, room: Room) -> None:
        """Each room keeps its own time, so that an engine's heartbeats don't all come at once."""
        while True:
            await asyncio.sleep(self._interval)
            room.resync()  # renews this engine's interest, and mends any news that was lost
            for viewer in room.viewers:
                viewer.beat()
                spawn(self._auth.token_streams.check(viewer.token_hash), table_id=room.id)
