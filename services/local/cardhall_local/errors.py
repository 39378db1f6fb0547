from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class PlatformError(RuntimeError):
    """Why the local platform can't run, in one line for the user."""


@contextmanager
def using_folder(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        name = str(error.filename or folder)
        shown = name if len(name) <= 120 else f"{name[:60]}…{name[-30:]}"
        message = f"can't use {shown!r} for Cardhall's data ({reason}): choose another folder"
        raise PlatformError(f"{message} with CARDHALL_HOME, or `serve --data`") from None
