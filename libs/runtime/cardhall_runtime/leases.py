"""Work that waits in sorted sets, scored by when it is due.

Any replica may claim an item for a short time, called a lease. If the replica dies before it
releases the item, the item falls due again.
"""

import time

from cardhall_runtime.logs import log
from cardhall_runtime.scripts import Script, ShardScript
from cardhall_runtime.store import Store, refusal_for

_CLAIM = Script("cardhall_runtime", "claim")
_CLAIM_FROM_SHARDS = ShardScript("cardhall_runtime", "claim")
_RELEASE = Script("cardhall_runtime", "release")
_MOST_AT_ONCE = 100


def now_ms() -> int:
    return time.time_ns() // 1_000_000


async def claim(store: Store, key: str, *, lease_ms: int, most: int = _MOST_AT_ONCE) -> list[bytes]:
    now = now_ms()
    members: list[bytes] = await store.run(_CLAIM, [key], now, now + lease_ms, most)
    return members


async def claim_from_shards(store: Store, name: str, *, lease_ms: int) -> list[bytes]:
    """Claim from `{sN}:NAME` on every shard that answers, so that one can't hold up the rest."""
    now, members = now_ms(), []
    for answer in await store.run_on_every_shard(
        _CLAIM_FROM_SHARDS, [name], now, now + lease_ms, _MOST_AT_ONCE
    ):
        if isinstance(answer, list):
            members += answer
        elif not refusal_for(answer):
            log.error("could not claim work", set=name, exc_info=answer)
    return members


async def release(store: Store, key: str, member: bytes | str) -> None:
    await store.run(_RELEASE, [key], member)
