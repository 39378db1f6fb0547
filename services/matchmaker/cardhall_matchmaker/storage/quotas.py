"""Limits on how often a caller may do something, counted across all replicas."""

import math
from dataclasses import dataclass

from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.script import RedisCommand
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction, matchmaker_key
from cardhall_text.text import Text


@dataclass(frozen=True)
class Quota:
    """Each subject, such as an address, has `most` uses in the `seconds` after its first."""

    name: str
    most: int
    seconds: int
    reason: Reason
    message: Text  # its argument, `seconds`, is how long to wait

    def get_command(self, subject: str) -> RedisCommand:
        return "GET", self._key(subject)

    async def check(self, tx: Transaction, subject: str) -> None:
        [used] = await tx.read(self.get_command(subject))
        if int(used or 0) >= self.most:
            await self.spend(tx.store, subject)  # which refuses, and says how long to wait

    async def spend(self, store: MatchmakerStore, subject: str, uses: int = 1) -> None:
        key = self._key(subject)
        used, _, left_ms = await store.run(
            ("INCRBY", key, uses), ("EXPIRE", key, self.seconds, "NX"), ("PTTL", key)
        )
        if uses > 0 and used > self.most:
            seconds = max(math.ceil(left_ms / 1000), 1)
            raise self.reason(self.message(seconds=seconds), retry_after=seconds)

    async def refund(self, store: MatchmakerStore, subject: str) -> None:
        await self.spend(store, subject, -1)

    def _key(self, subject: str) -> str:
        return matchmaker_key("quota", self.name, subject)
