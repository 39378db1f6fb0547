"""Counts of what callers have done lately, shared by all replicas."""

import math
from dataclasses import dataclass

from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.hall import Command, Hall, Transaction, hall_key


@dataclass(frozen=True)
class Quota:
    """A count starts at a subject's first use, and is forgotten `seconds` later."""

    name: str
    most: int
    seconds: int
    reason: Reason
    complaint: str

    def used(self, subject: str) -> Command:
        return "GET", self._key(subject)

    async def check(self, tx: Transaction, subject: str) -> None:
        [used] = await tx.look(self.used(subject))
        if int(used or 0) >= self.most:
            await self.spend(tx.hall, subject)

    async def spend(self, hall: Hall, subject: str, uses: int = 1) -> None:
        key = self._key(subject)
        used, _, left_ms = await hall.run(
            ("INCRBY", key, uses), ("EXPIRE", key, self.seconds, "NX"), ("PTTL", key)
        )
        if uses > 0 and used > self.most:
            seconds = max(math.ceil(left_ms / 1000), 1)
            raise self.reason(f"{self.complaint}: try again in {seconds} s", retry_after=seconds)

    async def refund(self, hall: Hall, subject: str) -> None:
        await self.spend(hall, subject, -1)

    def _key(self, subject: str) -> str:
        return hall_key("quota", self.name, subject)
