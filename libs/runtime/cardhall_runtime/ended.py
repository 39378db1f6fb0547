"""The finished-match queue. The engine adds to it in the commit that ends a table."""

from google.protobuf.message import DecodeError

from cardhall.v1.internal_pb2 import EndedMatch
from cardhall_runtime.leases import claim_from_shards, release
from cardhall_runtime.logs import log
from cardhall_runtime.store import Store, shard_of

_NAME = "ended"
_FORMAT = b"\x01"
_LEASE_MS = 3000


def ended_key(table_id: str) -> str:
    return f"{shard_of(table_id)}:{_NAME}"


def ended_item(match: EndedMatch) -> bytes:
    return _FORMAT + match.SerializeToString()


async def claim_ended(store: Store) -> list[tuple[EndedMatch, bytes]]:
    """Each match, with the item that `settle_ended` needs. Until then it keeps returning."""
    claimed = []
    for item in await claim_from_shards(store, _NAME, lease_ms=_LEASE_MS):
        try:
            if not item.startswith(_FORMAT):
                raise DecodeError(f"format {item[:1].hex()} is unknown here")
            claimed.append((EndedMatch.FromString(item[1:]), item))
        except DecodeError as error:
            log.error("an ended match can't be read, and stays queued", error=str(error))
    return claimed


async def settle_ended(store: Store, match: EndedMatch, item: bytes) -> None:
    await release(store, ended_key(match.table.id), item)
