"""Answers the engines, which ask for the tables that Redis has forgotten."""

from dataclasses import dataclass

from cardhall_matchmaker.archive.archive import Archive
from cardhall_runtime.background import spawn
from cardhall_runtime.errors import Refusal
from cardhall_runtime.recalls import HAS_ARCHIVE, Outcome


@dataclass(frozen=True)
class RecallServer:
    archive: Archive
    channel: str

    async def announce(self) -> None:
        """Tell the engines whether there is an archive to ask."""
        if self.archive.database.is_configured:
            await self.archive.store.run(("SET", HAS_ARCHIVE, 1, "NX"))
        else:
            await self.archive.store.run(("DEL", HAS_ARCHIVE))

    async def listen(self) -> None:
        await self.archive.store.connection.listen(
            self.channel,
            lambda request: spawn(self._answer(*request.decode().split())),
            on_connect=lambda: None,
        )

    async def _answer(self, reply_channel: str, recall_id: str, table_id: str) -> None:
        try:
            packed = await self.archive.packed_table(table_id)
            outcome = Outcome.FOUND if packed else Outcome.ABSENT
        except Refusal:
            packed, outcome = None, Outcome.AWAY
        head = f"recalled {recall_id} {outcome}\n".encode()
        await self.archive.store.connection.redis.publish(reply_channel, head + (packed or b""))
