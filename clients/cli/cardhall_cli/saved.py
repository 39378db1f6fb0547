"""Small private files in the data folder. A crash or a second terminal can't corrupt them."""

import fcntl
import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from platformdirs import user_data_path

from cardhall_cli.failures import Failure

Value = TypeVar("Value", bound=msgspec.Struct)

FORMAT = 1


def home() -> Path:
    moved = os.environ.get("CARDHALL_HOME")
    return Path(moved).expanduser() if moved else user_data_path("cardhall", appauthor=False)


class SavedFile(Generic[Value]):
    def __init__(self, kind: type[Value], folder: str, *key: str) -> None:
        # The key is hashed, because part of it comes from a server and could hold "../".
        name = hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]
        self.path = home() / folder / f"{name}.json"
        self._kind = kind

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.path.parent / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def read(self) -> Value | None:
        try:
            fields = json.loads(self.path.read_bytes())  # in any Unicode encoding
            if msgspec.convert(fields, _FormatField).format > FORMAT:
                raise Failure(f"{self.path} was saved by a newer Cardhall: upgrade to use it")
            return msgspec.convert(fields, self._kind)
        except FileNotFoundError:
            return None
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise Failure(f"{self.path} is damaged ({error}): mend it or delete it") from None

    def write(self, value: Value) -> None:
        text = json.dumps({"format": FORMAT, **msgspec.to_builtins(value)}, indent=2)
        descriptor, temporary = tempfile.mkstemp(dir=self.path.parent, prefix=".")  # mode 0600
        try:
            with os.fdopen(descriptor, "w") as file:
                print(text, file=file, flush=True)
                os.fsync(file)
            Path(temporary).replace(self.path)
        finally:
            Path(temporary).unlink(missing_ok=True)

    def update(self, default: Value, change: Callable[[Value], Value]) -> None:
        """Changes the value under the lock, so that another terminal's changes are kept."""
        try:
            with self.locked():
                self.write(change(self.read() or default))
        except OSError as error:
            raise Failure(f"can't save {self.path}: {error.strerror}") from None

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)


class _FormatField(msgspec.Struct):
    format: int
