"""File locks, which the kernel releases however their holder ends."""

import fcntl
import os
from pathlib import Path
from typing import Self


class Lock:
    """Released at the end of the `with` block, or when the last child with `descriptor` exits."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    @classmethod
    def on(cls, path: Path) -> Self:
        return cls(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))

    def share(self) -> None:
        fcntl.flock(self.descriptor, fcntl.LOCK_SH)

    def take(self) -> None:
        fcntl.flock(self.descriptor, fcntl.LOCK_EX)

    def try_to_share(self) -> bool:
        return self._try(fcntl.LOCK_SH)

    def try_to_take(self) -> bool:
        return self._try(fcntl.LOCK_EX)

    def _try(self, kind: int) -> bool:
        try:
            fcntl.flock(self.descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self.descriptor)


def is_taken(path: Path) -> bool:
    with Lock.on(path) as lock:
        return not lock.try_to_share()


def is_shared(path: Path) -> bool:
    with Lock.on(path) as lock:
        return not lock.try_to_take() and lock.try_to_share()
