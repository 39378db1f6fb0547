"""Builds a message from parts that are already serialised.

A serialised message is just its fields, one after another. So what all viewers share is
serialised once, and each viewer's own fields are added to those bytes. Splice whole fields only:
not every protobuf library merges a message field that is sent twice.
"""

from functools import lru_cache

_LENGTH_DELIMITED = 2


def field(number: int, message: bytes) -> bytes:
    """A field, numbered below 16, that holds a serialised message."""
    return _head(number, len(message)) + message


@lru_cache(maxsize=4096)
def _head(number: int, length: int) -> bytes:
    head = [number << 3 | _LENGTH_DELIMITED]
    while length > 0x7F:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    head.append(length)
    return bytes(head)
