"""Streams a tournament to one watcher."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from grpc import StatusCode

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.play_pb2 import Heartbeat
from cardhall_matchmaker.tournaments.messages import Snapshot
from cardhall_matchmaker.tournaments.snapshots import SnapshotReader
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Stream
from cardhall_runtime.errors import Refusal

# Every entrant may be watching, so the gap between messages grows with their number.
_GAP_SECONDS_PER_ENTRANT = 0.004
_RETRY_SECONDS = 1


@dataclass
class Watcher:
    auth: Authenticator
    stream: Stream
    player_id: str
    brief: bool
    heartbeat_seconds: float

    async def follow(
        self,
        reader: SnapshotReader,
        snapshot: Snapshot,
        wait_for_change: Callable[[float], Awaitable[bool]],
    ) -> None:
        heartbeat = Heartbeat(interval_ms=round(self.heartbeat_seconds * 1000))
        heartbeat_at = time.monotonic() + self.heartbeat_seconds
        sent, send_at, is_stale = None, 0.0, False
        while True:
            now = time.monotonic()
            if snapshot is not sent and (now >= send_at or self._is_urgent(sent, snapshot)):
                view = snapshot.view_for(self.player_id, brief=self.brief)
                await self.stream.send(pb.WatchTournamentResponse(view=view, heartbeat=heartbeat))
                sent, send_at = snapshot, now + _GAP_SECONDS_PER_ENTRANT * len(snapshot.entries)
            if now >= heartbeat_at:
                await self.auth.player(self.stream)  # the token may have expired
                await self.stream.send(pb.WatchTournamentResponse(heartbeat=heartbeat))
                heartbeat_at = now + self.heartbeat_seconds

            wake_at = heartbeat_at if snapshot is sent else min(heartbeat_at, send_at)
            seconds = wake_at - time.monotonic()
            is_stale |= await wait_for_change(min(seconds, _RETRY_SECONDS) if is_stale else seconds)
            try:
                max_age = 0 if is_stale else self.heartbeat_seconds / 2
                snapshot, is_stale = await reader.read(max_age=max_age) or snapshot, False
            except Refusal as refusal:
                if refusal.code != StatusCode.UNAVAILABLE:
                    raise
                is_stale = True  # nothing changes while the database is down, so the stream waits

    def _is_urgent(self, sent: Snapshot | None, new: Snapshot) -> bool:
        return not sent or sent.next_step_for(self.player_id) != new.next_step_for(self.player_id)
