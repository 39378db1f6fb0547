"""Fetches tables that Redis has forgotten from the archive, by asking the matchmakers."""

import asyncio
import secrets

from pydantic import SecretStr

from cardhall_runtime.errors import database_away
from cardhall_runtime.recalls import HAS_ARCHIVE, Outcome, recall_channel
from cardhall_runtime.store import Store

# A request is lost if no matchmaker is listening, so it is sent each second.
_TRIES, _TRY_SECONDS = 4, 1


class ArchiveClient:
    def __init__(self, store: Store, internal_secret: SecretStr) -> None:
        self._store = store
        self._channel = recall_channel(internal_secret)
        self._awaited: dict[str, asyncio.Future[tuple[str, bytes]]] = {}

    async def fetch(self, table_id: str, reply_channel: str) -> bytes | None:
        """The packed table, or None if it is not in the archive."""
        if not await self._store.redis.exists(HAS_ARCHIVE):
            return None
        outcome, packed = await self._ask(table_id, reply_channel)
        if outcome == Outcome.AWAY:
            raise database_away()
        return packed if outcome == Outcome.FOUND else None

    def receive(self, recall_id: str, outcome: str, packed: bytes) -> None:
        if (answer := self._awaited.get(recall_id)) and not answer.done():
            answer.set_result((outcome, packed))

    async def _ask(self, table_id: str, reply_channel: str) -> tuple[str, bytes]:
        recall_id = secrets.token_hex(6)
        request = f"{reply_channel} {recall_id} {table_id}"
        answer = self._awaited[recall_id] = asyncio.Future[tuple[str, bytes]]()
        try:
            for _ in range(_TRIES):
                await self._store.redis.publish(self._channel, request)
                await asyncio.wait([answer], timeout=_TRY_SECONDS)
                if answer.done():
                    return answer.result()
            return Outcome.AWAY, b""
        finally:
            del self._awaited[recall_id]
