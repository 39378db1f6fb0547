"""Since when a tournament's players could hear of their tables.

That takes a matchmaker and the database. So the director renews a key after each pass, and the
engine holds a table's seats for as long as the key is missing.
"""

from cardhall_runtime.leases import now_ms
from cardhall_runtime.store import Store

# Over two of the director's passes, and well under the wait for a seat.
LAPSE_MS = 8000


def directed_key(code: str) -> str:
    return f"{{hall}}:tournament-directed:{code}"


async def directed_since(store: Store, code: str) -> int:
    """When the last outage of its director ended: now, if that outage goes on."""
    return int(await store.redis.get(directed_key(code)) or now_ms())
