"""Calls the one Lua script through which the matchmaker reads and writes its keys."""

from collections.abc import Sequence
from typing import Any

import msgspec

from cardhall_runtime.batcher import Argument
from cardhall_runtime.scripts import Script
from cardhall_runtime.store import Store

RedisCommand = tuple[str, str, *tuple[Argument, ...]]  # its name, its key, its other arguments

_SCRIPT = Script("cardhall_matchmaker.storage", "run_if_unchanged")
# The same script without its allow-oom flag, which makes Redis refuse it when memory is full.
_UNLESS_FULL = Script(
    "cardhall_matchmaker.storage",
    "run_if_unchanged",
    lambda source: source.replace(" flags=allow-oom", "", 1),
)
_pack = msgspec.msgpack.Encoder().encode


async def run_if_unchanged(
    connection: Store,
    reads: dict[RedisCommand, Any],
    commands: Sequence[RedisCommand],
    needs_free_memory: bool = False,
) -> list[Any] | None:
    """The commands' replies, or None if any of the reads now gives a different reply."""
    keys = list({command[1] for command in (*reads, *commands)})
    guards = [(_command_for_lua(read), _for_lua(reply)) for read, reply in reads.items()]
    # One packed argument, because redis-py is slow to encode many separate ones.
    packed = _pack((guards, [*map(_command_for_lua, commands)]))
    script = _UNLESS_FULL if needs_free_memory else _SCRIPT
    replies: list[Any] | None = await connection.run(script, keys, packed)
    return replies


def _command_for_lua(command: RedisCommand) -> list[object]:
    """Numbers go as text: Redis 7.2.0 to 7.2.4 would write a large one with an exponent."""
    return [_for_lua(each) if isinstance(each, bytes) else str(each) for each in command]


def _for_lua(value: Argument | None) -> object:
    if isinstance(value, bytes):
        # Redis can't unpack MessagePack's binary type, so label the bytes as a string (0xdb).
        return msgspec.Raw(b"\xdb" + len(value).to_bytes(4) + value)
    return False if value is None else value  # Lua sees a missing key as false
