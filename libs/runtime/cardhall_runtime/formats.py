"""Stored values: one byte that gives the format's version, then MessagePack."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from cardhall_runtime.errors import AnyCall, Refusal

Value = TypeVar("Value")
Migration = Callable[[Any], Any]

_encode = msgspec.msgpack.Encoder().encode


class Format(Generic[Value]):
    """How one kind of value is stored.

    A new field with a default needs no new version, if an older server may drop it. For any other
    change, even to a default, add a migration: the first takes the plain data of version 1 to that
    of version 2, and so on.
    """

    def __init__(self, name: str, kind: type[Value], migrations: Sequence[Migration] = ()) -> None:
        self._name = name
        self._kind = kind
        self._migrations = migrations
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self.version = len(migrations) + 1
        self._prefix = bytes([self.version])

    def dump(self, value: Value) -> bytes:
        return self._prefix + _encode(value)

    def load(self, stored: bytes) -> Value:
        version, body = stored[0] if stored else 0, memoryview(stored)[1:]
        if version > self.version:
            raise AnyCall.NEWER_DATA(
                "this {kind} is stored in format {version}, and this server reads up to {newest}: "
                "upgrade the server",
                kind=self._name,
                version=version,
                newest=self.version,
            )
        if not version:
            raise self.damaged()
        try:
            if version == self.version:
                return self._decode(body)
            data = msgspec.msgpack.decode(body)
            for migrate in self._migrations[version - 1 :]:
                data = migrate(data)
            return msgspec.convert(data, self._kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged() from error

    def damaged(self) -> Refusal:
        return AnyCall.UNREADABLE_DATA(
            "this {kind} is damaged in storage: tell the operator", kind=self._name
        )
