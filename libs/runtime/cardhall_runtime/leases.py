"""Work that waits in sorted sets, scored by when it is due, and that any replica may take."""

import asyncio
import time

from cardhall_runtime.logs import log
from cardhall_runtime.scripts import Script
from cardhall_runtime.store import SHARDS, Store, refusal_for

_CLAIM = Script("cardhall_runtime", "claim")
_RELEASE = Script("cardhall_runtime", "release")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


async def claim(store: Store, key: str, *, lease_ms: int, most: int = 100) -> list[bytes]:
    now = now_ms()
    members: list[bytes] = await store.run(_CLAIM, [key], now, now + lease_ms, most)
    return members


async def claim_from_shards(store: Store, name: str, *, lease_ms: int) -> list[bytes]:
    """Claim from `{sN}:NAME` on every shard that answers, so that one can't hold up the rest."""
    answers = await asyncio.gather(
        *(claim(store, f"{shard}:{name}", lease_ms=lease_ms) for shard in SHARDS),
        return_exceptions=True,
    )
    members = []
    for answer in answers:
        if isinstance(answer, list):
            members += answer
        elif not refusal_for(answer):
            log.error("could not claim work", set=name, exc_info=answer)
    return members


async def release(store: Store, key: str, member: bytes | str) -> None:
    await store.run(_RELEASE, [key], member)
