"""Hashing passwords, and limiting how often they may be tried."""

import asyncio
import hmac
import unicodedata
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import argon2

from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.hall import Hall
from cardhall_matchmaker.storage.quotas import Quota

_SHORTEST, _LONGEST = 8, 256
_WINDOW_SECONDS = 300
_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Two threads bound the memory and CPU that a flood of logins can take.
_THREADS = ThreadPoolExecutor(2, "passwords")


class Passwords:
    def __init__(self, hall: Hall, settings: MatchmakerSettings) -> None:
        self._hall = hall
        self._join_password = settings.join_password
        refusal = Reason.TOO_MANY_TRIES, "too many passwords were tried"
        # The tight limit is on the pair, so that one stranger can't lock a player out.
        self._pairs = Quota("password", settings.password_tries, _WINDOW_SECONDS, *refusal)
        self._singles = Quota("passwords", settings.password_tries * 10, _WINDOW_SECONDS, *refusal)

    async def hash(self, password: str, player_id: str) -> str:
        if not _SHORTEST <= len(password) <= _LONGEST:
            raise Reason.BAD_PASSWORD(f"a password must be {_SHORTEST} to {_LONGEST} characters")
        await self._singles.spend(self._hall, f"new {player_id}")
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_THREADS, _HASHER.hash, _as_bytes(password))

    async def verify(self, password: str, hashed: str, player_id: str, address: str) -> None:
        async with self._try(player_id, address):
            loop = asyncio.get_running_loop()
            try:
                await loop.run_in_executor(_THREADS, _HASHER.verify, hashed, _as_bytes(password))
            except argon2.exceptions.VerificationError:
                raise Reason.WRONG_PASSWORD("that is not this player's password") from None

    async def verify_join(self, password: str, address: str) -> None:
        if not self._join_password:
            return
        if not password:
            raise Reason.WRONG_JOIN_PASSWORD("this server needs a join password: ask its operator")
        expected = _as_bytes(self._join_password.get_secret_value())
        async with self._try(f"join {address}", address):
            if not hmac.compare_digest(_as_bytes(password), expected):
                raise Reason.WRONG_JOIN_PASSWORD("that is not this server's join password")

    @asynccontextmanager
    async def _try(self, target: str, address: str) -> AsyncIterator[None]:
        """A try is counted first, so that many at once can't slip by, and refunded if right."""
        counts = (
            (self._pairs, f"{target} {address}"),
            (self._singles, address),
            (self._singles, target),
        )
        for quota, subject in counts:
            await quota.spend(self._hall, subject)
        yield
        await asyncio.gather(*(quota.refund(self._hall, subject) for quota, subject in counts))


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they spell the same accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogateescape")
