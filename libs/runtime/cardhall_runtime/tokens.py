"""Players' tokens. They are random, and Redis holds only their hashes."""

import hashlib
import secrets
from collections.abc import Callable

from cardhall_runtime.formats import Format
from cardhall_runtime.scripts import Script
from cardhall_runtime.settings import DAY
from cardhall_runtime.store import Store, shard_of

_USE = Script("cardhall_runtime", "use_token")
_OWNER = Format("token", str)
_REVOCATIONS = "revoked-tokens"  # the channel that carries their hashes


def new_token() -> str:
    return f"ch_{secrets.token_urlsafe(32)}"


def token_hash(token: str) -> str:
    # The token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()


class Tokens:
    def __init__(self, store: Store, idle_days: float) -> None:
        self._store = store
        self.idle_ms = max(1, round(idle_days * DAY * 1000))

    async def grant(self, hashed: str, player_id: str) -> None:
        await self._store.redis.set(_key(hashed), _OWNER.dump(player_id), px=self.idle_ms)

    async def owner(self, hashed: str) -> str | None:
        """The id of the player whom a token belongs to. Asking counts as using it."""
        stored = await self._store.run(_USE, [_key(hashed)], self.idle_ms)
        return _OWNER.load(stored) if stored else None

    async def exists(self, hashed: str) -> bool:
        return bool(await self._store.redis.exists(_key(hashed)))

    async def revoke(self, hashed: str) -> None:
        await self._store.redis.delete(_key(hashed))
        await self._store.redis.publish(_REVOCATIONS, hashed)

    async def subscribe_to_revocations(
        self, on_revoked: Callable[[str], None], on_connect: Callable[[], None]
    ) -> None:
        """Gives each revoked token's hash. Any from before `on_connect` may have been lost."""
        await self._store.listen(
            _REVOCATIONS, lambda hashed: on_revoked(hashed.decode()), on_connect
        )


def _key(hashed: str) -> str:
    return f"{shard_of(hashed)}:token:{hashed}"
