"""How an ended table passes between the engine's keys in Redis and the matchmaker's archive.

A packed table is the engine's own stored values, compressed. The matchmaker never looks inside.
"""

import asyncio
import zlib
from collections.abc import Sequence

import msgspec

from cardhall_runtime.errors import AnyCall
from cardhall_runtime.formats import Format
from cardhall_runtime.scripts import Script
from cardhall_runtime.store import Store, shard_of

_PACKED = Format("table", bytes)
_READ, _KEEP = (Script("cardhall_runtime", name) for name in ("read_table", "keep_table"))


class StillPlaying(Exception):
    """A failover can take a table back to before its end."""


def table_keys(table_id: str) -> tuple[str, str, str]:
    """The keys of the table, its log and its requests."""
    shard = shard_of(table_id)
    return f"{shard}:table:{table_id}", f"{shard}:log:{table_id}", f"{shard}:requests:{table_id}"


def pack(table: bytes, log: Sequence[bytes]) -> bytes:
    return _PACKED.dump(zlib.compress(msgspec.msgpack.encode((table, log))))


def unpack(packed: bytes) -> tuple[bytes, list[bytes]]:
    try:
        plain = zlib.decompress(_PACKED.load(packed))
        return msgspec.msgpack.decode(plain, type=tuple[bytes, list[bytes]])
    except (zlib.error, msgspec.DecodeError):
        raise AnyCall.UNREADABLE_DATA(
            "this {kind} is damaged in storage: tell the operator", kind="table"
        ) from None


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
    await store.run(_KEEP, table_keys(table_id), after_ms)
