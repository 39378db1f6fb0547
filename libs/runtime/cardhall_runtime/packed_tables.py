"""How an ended table passes between the engine's keys in Redis and the matchmaker's archive.

A packed table is the engine's own stored values, compressed. Only the engine decodes them.
"""

import asyncio
from collections.abc import Sequence

import msgspec

from cardhall_runtime.compression import compress, decompress
from cardhall_runtime.scripts import Script
from cardhall_runtime.store import Store, shard_of

# An entry of the log begins with a random tag and ends with a time. With those bytes set apart, in
# columns, what lies between them repeats, and a match takes a tenth less room.
_HEAD, _TAIL = 7, 3
_EDGES = _HEAD + _TAIL

# Long enough for a look at the replay. The log is a table's largest part, and no retry needs it.
_LOG_STAYS_MS = 5 * 60 * 1000

_READ, _KEEP = (Script("cardhall_runtime", name) for name in ("read_table", "keep_table"))


class StillPlaying(Exception):
    """A failover can take a table back to before its end."""


def table_keys(table_id: str) -> tuple[str, str, str]:
    """The keys of the table, its log and its requests."""
    shard = shard_of(table_id)
    return f"{shard}:table:{table_id}", f"{shard}:log:{table_id}", f"{shard}:requests:{table_id}"


def pack(table: bytes, log: Sequence[bytes]) -> bytes:
    entries = [each.rjust(_EDGES, b"\0") for each in log]  # no entry begins with a zero
    edges = b"".join(each[:_HEAD] + each[-_TAIL:] for each in entries)
    middles = [each[_HEAD:-_TAIL] for each in entries]
    columns = [edges[at::_EDGES] for at in range(_EDGES)]
    return compress(msgspec.msgpack.encode((table, middles, columns)))


def unpack(packed: bytes) -> tuple[bytes, list[bytes]]:
    table, middles, columns = msgspec.msgpack.decode(decompress(packed))
    edges = map(bytes, zip(*columns, strict=True))
    return table, [
        (edge[:_HEAD] + middle + edge[_HEAD:]).lstrip(b"\0")
        for edge, middle in zip(edges, middles, strict=True)
    ]


async def read_packed(store: Store, table_id: str) -> bytes | None:
    """None if Redis no longer has the table."""
    keys = [*table_keys(table_id)[:2], f"{shard_of(table_id)}:due"]
    is_live, table, log = await store.run(_READ, keys, table_id)
    if is_live:
        raise StillPlaying
    return await asyncio.to_thread(pack, table, log) if table else None


async def keep_until_archived(store: Store, table_id: str) -> None:
    await store.run(_KEEP, table_keys(table_id), "")


async def forget_archived(store: Store, table_id: str, *, after_ms: int) -> None:
    await store.run(_KEEP, table_keys(table_id), after_ms, min(after_ms, _LOG_STAYS_MS))
