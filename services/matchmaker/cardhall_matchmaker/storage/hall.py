"""The matchmaker's keys, and transactions over them.

They share one hash tag, so that a lobby starts, tickets become a table, or a match is rated in one
atomic step. Moves, which are nearly all of a server's load, never touch it.
"""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from cardhall_runtime.batcher import Argument
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.formats import Format
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.scripts import Script
from cardhall_runtime.store import Store

Value = TypeVar("Value")
Outcome = TypeVar("Outcome")
Command = tuple[str, str, *tuple[Argument, ...]]  # its name, its key, its other arguments


class _Atomically(Script):
    """A full Redis refuses a script that lacks the flag allow-oom."""

    def __init__(self, *, needs_room: bool) -> None:
        super().__init__("cardhall_matchmaker.storage", "atomically")
        if needs_room:
            self.source = self.source.replace(" flags=allow-oom", "", 1)
            self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


_ALWAYS, _IF_ROOM = _Atomically(needs_room=False), _Atomically(needs_room=True)
_pack = msgspec.msgpack.Encoder().encode
_MOST_ATTEMPTS = 200
_KEYS_AT_ONCE = 500


def _for_lua(value: Argument | None) -> object:
    """Lua has false for Redis's nil, and reads bytes only as MessagePack's strings."""
    if isinstance(value, bytes):
        return msgspec.Raw(b"\xdb" + len(value).to_bytes(4) + value)
    return False if value is None else value


def _command_for_lua(command: Command) -> list[object]:
    """Numbers go as text: Redis 7.2.0 to 7.2.4 would write a large one with an exponent."""
    return [str(each) if isinstance(each, int | float) else _for_lua(each) for each in command]


def hall_key(*parts: str) -> str:
    return ":".join(("{hall}", *parts))


class Shelf(Generic[Value]):
    """One kind of stored value, each under its own id."""

    def __init__(self, name: str, kind: type[Value]) -> None:
        self.name = name
        self.format = Format(name, kind)

    def key(self, id_: str) -> str:
        return hall_key(self.name, id_)

    def read(self, id_: str) -> Command:
        return "GET", self.key(id_)


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store

    async def run(self, *commands: Command) -> list[Any]:
        """Run commands as one, and give their replies."""
        return (await self.run_if_unchanged({}, commands) or []) if commands else []

    async def run_if_unchanged(
        self, seen: dict[Command, Any], commands: Sequence[Command], *, needs_room: bool = False
    ) -> list[Any] | None:
        keys = list({command[1] for command in (*seen, *commands)})
        guards = [(_command_for_lua(read), _for_lua(reply)) for read, reply in seen.items()]
        # As one argument: the Redis client spends more on each than Redis spends on a command.
        packed = _pack((guards, [*map(_command_for_lua, commands)]))
        replies: list[Any] | None = await self.store.run(
            _IF_ROOM if needs_room else _ALWAYS, keys, packed
        )
        return replies

    async def get(self, shelf: Shelf[Value], id_: str) -> Value | None:
        [stored] = await self.run(shelf.read(id_))
        return shelf.format.load(stored) if stored else None

    async def readable(
        self, shelf: Shelf[Value], ids: Sequence[str]
    ) -> AsyncIterator[tuple[str, Value | None]]:
        """Many values by id, None for each that is gone. One that can't be read is passed over."""
        for start in range(0, len(ids), _KEYS_AT_ONCE):
            some = ids[start : start + _KEYS_AT_ONCE]
            for id_, stored in zip(some, await self.run(*map(shelf.read, some)), strict=True):
                try:
                    value = shelf.format.load(stored) if stored else None
                except Refusal as refusal:
                    log.error("a stored value can't be read", kind=shelf.name, error=str(refusal))
                else:
                    yield id_, value

    async def transact(self, work: Callable[["Transaction"], Awaitable[Outcome]]) -> Outcome:
        """Do some work, and do it again if anything that it read changed before its commit."""
        for _ in range(_MOST_ATTEMPTS):
            transaction = Transaction(self)
            outcome = await work(transaction)
            if await transaction.commit():
                return outcome
        raise AnyCall.STORAGE_AWAY("too many others are changing the same thing: try again")


class Transaction:
    """Reads happen at once, and see none of its writes. Those all wait for the commit."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.now = now_ms()
        self.needs_room = False  # set by what begins something new; the rest works in a full Redis
        self._seen: dict[Command, Any] = {}
        self._writes: list[Command] = []

    async def look(self, *reads: Command) -> list[Any]:
        """The replies, each a string or a number. Looking at several saves later round trips."""
        new = [read for read in reads if read not in self._seen]
        self._seen.update(zip(new, await self.hall.run(*new), strict=True))
        return [self._seen[read] for read in reads]

    async def get(self, shelf: Shelf[Value], id_: str) -> Value | None:
        [stored] = await self.look(shelf.read(id_))
        return shelf.format.load(stored) if stored else None

    def put(self, shelf: Shelf[Value], id_: str, value: Value, *, keep_ms: int = 0) -> None:
        expiry = ("PX", keep_ms) if keep_ms else ()
        self.write("SET", shelf.key(id_), shelf.format.dump(value), *expiry)

    def remove(self, shelf: Shelf[Value], id_: str) -> None:
        self.write("DEL", shelf.key(id_))

    def write(self, name: str, key: str, *arguments: Argument) -> None:
        self._writes.append((name, key, *arguments))

    async def commit(self) -> bool:
        if not self._writes:
            return True
        replies = await self.hall.run_if_unchanged(
            self._seen, self._writes, needs_room=self.needs_room
        )
        return replies is not None
