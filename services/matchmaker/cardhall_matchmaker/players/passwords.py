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
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.store import MatchmakerStore
from cardhall_text.text import Text

_SHORTEST, _LONGEST = 8, 256
_WINDOW_SECONDS = 300
_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Two threads bound the memory and CPU that a flood of logins can take.
_THREADS = ThreadPoolExecutor(2, "passwords")


class Passwords:
    def __init__(self, store: MatchmakerStore, settings: MatchmakerSettings) -> None:
        self._store = store
        self._join_password = settings.join_password
        message = Text.of("too many passwords were tried: try again in {seconds} s")
        refusal = Reason.TOO_MANY_TRIES, message
        # The strict limit is for a player and an address together, so that a stranger can't lock a
        # player out. A looser one covers each player, and each address, alone.
        self._strict = Quota("password", settings.password_tries, _WINDOW_SECONDS, *refusal)
        self._loose = Quota("passwords", settings.password_tries * 10, _WINDOW_SECONDS, *refusal)

    async def hash(self, password: str, player_id: str) -> str:
        if not _SHORTEST <= len(password) <= _LONGEST:
            raise Reason.BAD_PASSWORD(
                "a password must be {least} to {most} characters", least=_SHORTEST, most=_LONGEST
            )
        await self._loose.spend(self._store, f"new {player_id}")
        return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _as_bytes(password)))

    async def verify(self, password: str, hashed: str, player_id: str, address: str) -> None:
        async with self._count_try(player_id, address):
            checking = _THREADS.submit(_HASHER.verify, hashed, _as_bytes(password))
            try:
                await asyncio.wrap_future(checking)
            except argon2.exceptions.VerificationError:
                raise Reason.WRONG_PASSWORD("that is not this player's password") from None

    async def verify_join(self, password: str, address: str) -> None:
        if not self._join_password:
            return
        if not password:
            raise Reason.WRONG_JOIN_PASSWORD("this server needs a join password: ask its operator")
        expected = _as_bytes(self._join_password.get_secret_value())
        async with self._count_try(f"join {address}", address):
            if not hmac.compare_digest(_as_bytes(password), expected):
                raise Reason.WRONG_JOIN_PASSWORD("that is not this server's join password")

    @asynccontextmanager
    async def _count_try(self, target: str, address: str) -> AsyncIterator[None]:
        """Counts the try first, so that parallel guesses all count. A right one is refunded."""
        counts = (
            (self._strict, f"{target} {address}"),
            (self._loose, address),
            (self._loose, target),
        )
        for quota, subject in counts:
            await quota.spend(self._store, subject)
        yield
        await asyncio.gather(*(quota.refund(self._store, subject) for quota, subject in counts))


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they spell the same accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogateescape")
