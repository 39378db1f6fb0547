"""The settings that an operator gave, as variables and as files in `CARDHALL_SECRETS_DIR`."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from cardhall_runtime.variables import (
    JOIN_PASSWORD,
    PREFIX,
    SECRETS_DIR,
    is_injected,
    is_known,
    meant_by,
)

# What `$(cat FILE)` or `source FILE` leaves around a value if the file was saved on Windows.
_FILE_MARKS = "\ufeff\r\n"


class BadSetting(Exception):
    """Its message names the variable, and never repeats a secret."""


class Environment:
    """A variable outranks a file. Names may be in any case, and an empty variable is unset."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        cleaned = {name.upper(): value.strip(_FILE_MARKS) for name, value in variables.items()}
        self._variables = {name: value for name, value in cleaned.items() if value}
        self._blank = cleaned.keys() - self._variables.keys()
        self._files = _files_in(self._variables.get(SECRETS_DIR))

    def __contains__(self, name: str) -> bool:
        return name in self._variables or name in self._files

    def get(self, name: str) -> str | None:
        if name in self._variables:
            return self._variables[name]
        return _read(name, self._files[name]) if name in self._files else None

    def review(self, wanted: Collection[str]) -> list[str]:
        """Warnings for a process that reads these settings. Raises BadSetting for a mistake."""
        if f"{PREFIX}TLS_KEY" in self and f"{PREFIX}TLS_CERT" not in self:
            raise BadSetting(
                f"{PREFIX}TLS_CERT: must be set with {PREFIX}TLS_KEY, or nothing is encrypted"
            )
        warnings = [*self._unknown_names(), *self._overridden_secrets(wanted)]
        is_open = JOIN_PASSWORD in wanted and JOIN_PASSWORD not in self
        if SECRETS_DIR in self._variables and not any(map(is_known, self._files)):
            problem = f"{SECRETS_DIR}: no file in that folder is named like a setting"
            if is_open:
                raise BadSetting(f"{problem}: correct it, or unset it to let anyone join")
            warnings.append(problem)
        if is_open and JOIN_PASSWORD in self._blank:
            warnings.append(f"{JOIN_PASSWORD}: is empty, so anyone may join")
        return warnings

    def _unknown_names(self) -> Iterator[str]:
        """A name that is like no setting may be a plug-in's, or the operator's own."""
        variables = {
            name: name for name, value in self._variables.items() if not is_injected(name, value)
        }
        files = {
            name: f"{SECRETS_DIR}: the file {path.name!r}" for name, path in self._files.items()
        }
        for name, shown in (*variables.items(), *files.items()):
            if is_known(name):
                continue
            meant = meant_by(name)
            if name in files and meant_by(PREFIX + name) == JOIN_PASSWORD:
                meant = JOIN_PASSWORD
            if meant and meant not in self:
                raise BadSetting(f"{shown} is not a setting: rename it to {meant}, or remove it")
            if meant or name.startswith(PREFIX):
                yield f"{shown} is not a setting, and is ignored"

    def _overridden_secrets(self, wanted: Collection[str]) -> Iterator[str]:
        for name in sorted(self._variables.keys() & self._files.keys() & set(wanted)):
            path = self._files[name]
            if name.endswith(("_SECRET", "_PASSWORD")) and not _holds(path, self._variables[name]):
                yield f"{name}: the variable is in force, not {path}: unset it to use the file"


def _files_in(folder: str | None) -> dict[str, Path]:
    if not folder:
        return {}
    try:
        paths = Path(os.path.expanduser(folder)).iterdir()  # noqa: PTH111 (Path's own can raise)
        return {path.name.upper(): path for path in sorted(paths)}
    except OSError as error:
        raise BadSetting(f"{SECRETS_DIR}: can't read {folder!r}: {error.strerror}") from None


def _read(name: str, path: Path) -> str:
    try:
        value = path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise BadSetting(f"{name}: can't read {path}: {error.strerror}") from None
    except UnicodeError:
        raise BadSetting(f"{name}: {path} is not UTF-8 text: save it as UTF-8") from None
    if not value:
        raise BadSetting(f"{name}: {path} is empty: fill it in, or remove it")
    if "\n" in value or "\0" in value:
        raise BadSetting(f"{name}: {path} must be one line of UTF-8 text")
    return value


def _holds(path: Path, value: str) -> bool:
    try:
        return _read(path.name, path) == value
    except BadSetting:
        return False
