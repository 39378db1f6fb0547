"""Why the local platform can't run."""

import errno
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SYSTEM_LIMITS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN)
_TRIAL_BYTES = 256 * 1024  # more than a failed start frees when it removes its files


class PlatformError(RuntimeError):
    """Why the local platform can't run, in one line for the user."""


@contextmanager
def using_folder(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise _no_room(folder, error) from None
        if error.errno in _SYSTEM_LIMITS:
            raise PlatformError(f"the local platform can't start: {error.strerror}") from None
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        message = f"can't use {_shown(error.filename or folder)} for Cardhall's data ({reason})"
        advice = "choose another folder with CARDHALL_HOME, or `serve --data`"
        raise PlatformError(f"{message}: {advice}") from None


def require_room(*folders: Path) -> None:
    """Try a write in each folder. On a full disk, a process can't log why it failed."""
    for folder in folders:
        try:
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_TRIAL_BYTES))
        except OSError as error:
            if error.errno in _NO_ROOM:
                raise _no_room(folder, error) from None


def exit_reason(log: Path, status: int, *, since: int = 0) -> str:
    """Why a process ended. `since` is the size that its log had when it started."""
    if status < 0:
        return f"it was ended by signal {-status} ({signal.strsignal(-status)})"
    lines = log.read_bytes()[since:].decode(errors="replace").strip().splitlines()
    return lines[-1].strip() if lines else f"it exited with status {status}, and logged nothing"


def _no_room(folder: Path, error: OSError) -> PlatformError:
    return PlatformError(
        f"there is no room on the disk for {_shown(folder)} ({error.strerror}): free some space"
    )


def _shown(path: object) -> str:
    name = str(path)
    return repr(name if len(name) <= 120 else f"{name[:60]}…{name[-30:]}")
