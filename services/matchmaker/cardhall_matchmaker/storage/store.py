"""The matchmaker's values in Redis, and optimistic transactions over them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

from cardhall_matchmaker.storage.script import RedisCommand, run_if_unchanged
from cardhall_runtime.batcher import Argument
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.formats import Format, Migration
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import Store

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

_MOST_ATTEMPTS = 200
_KEYS_AT_ONCE = 500


def matchmaker_key(*parts: str) -> str:
    """All keys share one hash tag, so that Redis Cluster lets a transaction use any of them."""
    return ":".join(("{hall}", *parts))


def batches(items: list[Value], size: int) -> Iterator[list[Value]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class Collection(Generic[Value]):
    """The stored values of one type, each under its own id. `Format` explains migrations."""

    def __init__(self, name: str, kind: type[Value], migrations: Sequence[Migration] = ()) -> None:
        self.name = name
        self.format = Format(name, kind, migrations)

    def key(self, id_: str) -> str:
        return matchmaker_key(self.name, id_)

    def get_command(self, id_: str) -> RedisCommand:
        return "GET", self.key(id_)

    def decode(self, stored: bytes | None) -> Value | None:
        return self.format.load(stored) if stored else None


@dataclass(frozen=True)
class MatchmakerStore:
    connection: Store

    async def run(self, *commands: RedisCommand) -> list[Any]:
        """Run commands atomically, and return their replies."""
        return (await run_if_unchanged(self.connection, {}, commands) or []) if commands else []

    async def get(self, collection: Collection[Value], id_: str) -> Value | None:
        return await Transaction(self).get(collection, id_)

    async def set_flag(self, flags: Collection[bool], id_: str, *, keep_ms: int) -> None:
        await self.run(("SET", flags.key(id_), flags.format.dump(True), "PX", keep_ms))

    async def get_many(self, source: Collection[Value], ids: list[str]) -> dict[str, Value | None]:
        """Values by id, with None for a missing one. One that can't be decoded is left out."""
        values = {}
        for batch in batches(ids, _KEYS_AT_ONCE):
            replies = await self.run(*map(source.get_command, batch))
            for id_, stored in zip(batch, replies, strict=True):
                try:
                    values[id_] = source.decode(stored)
                except Refusal as refusal:
                    log.error("a stored value can't be read", kind=source.name, error=str(refusal))
        return values

    async def scan(self, collection: Collection[Value]) -> AsyncIterator[list[Value]]:
        """Every value in a collection, a batch at a time."""
        prefix = collection.key("")
        keys = self.connection.redis.scan_iter(f"{prefix}*", count=2000)
        for batch in batches([key.decode().removeprefix(prefix) async for key in keys], 200):
            yield [each for each in (await self.get_many(collection, batch)).values() if each]

    async def transact(
        self, work: Callable[["Transaction", *Arguments], Awaitable[Value]], *arguments: *Arguments
    ) -> Value:
        """Call `work` and commit its writes. Start again if anything that it read has changed."""
        for _ in range(_MOST_ATTEMPTS):
            transaction = Transaction(self)
            result = await work(transaction, *arguments)
            if await transaction.commit():
                return result
        raise AnyCall.STORAGE_AWAY("too many others are changing the same thing: try again")


class Transaction:
    """Reads go to Redis at once. Writes wait for the commit, so reads don't see them."""

    def __init__(self, store: MatchmakerStore) -> None:
        self.store = store
        self.now = now_ms()
        # Set when starting a lobby, ticket or table. Other work continues when Redis is full.
        self.needs_free_memory = False
        self._reads: dict[RedisCommand, Any] = {}
        self._writes: list[RedisCommand] = []

    async def read(self, *commands: RedisCommand) -> list[Any]:
        """Each reply must be a string or a number.

        Replies are cached, so reading several keys up front saves round trips later.
        """
        new = [command for command in commands if command not in self._reads]
        self._reads.update(zip(new, await self.store.run(*new), strict=True))
        return [self._reads[command] for command in commands]

    async def get(self, collection: Collection[Value], id_: str) -> Value | None:
        [stored] = await self.read(collection.get_command(id_))
        return collection.decode(stored)

    async def get_all(self, source: Collection[Value], ids: Iterable[str]) -> list[Value | None]:
        return [*map(source.decode, await self.read(*map(source.get_command, ids)))]

    def put(self, into: Collection[Value], id_: str, value: Value, *, keep_ms: int = 0) -> None:
        expiry = ("PX", keep_ms) if keep_ms else ()
        self.write("SET", into.key(id_), into.format.dump(value), *expiry)

    def remove(self, collection: Collection[Value], id_: str) -> None:
        self.write("DEL", collection.key(id_))

    def write(self, name: str, key: str, *arguments: Argument) -> None:
        self._writes.append((name, key, *arguments))

    async def commit(self) -> bool:
        """False, with nothing written, if anything that was read has changed."""
        if not self._writes:
            return True
        replies = await run_if_unchanged(
            self.store.connection, self._reads, self._writes, self.needs_free_memory
        )
        return replies is not None
