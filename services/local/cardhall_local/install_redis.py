"""The offer to install Redis. `python -m cardhall_local.install_redis` accepts it unasked."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cardhall_local.errors import PlatformError, using_folder
from cardhall_local.home import chosen_home
from cardhall_local.locks import Lock
from cardhall_local.redis_program import OLDEST_VERSION, NoRedis, find_redis, install_folder

Commands = Sequence[Sequence[str]]

_STANDARD_ERROR = 2  # standard output may be a stream of JSON
_SYSTEM_INSTALLS: Sequence[Commands] = (
    (("apt-get", "update"), ("apt-get", "install", "-y", "redis-server")),
    (("dnf", "install", "-y", "valkey"),),
    (("pacman", "-S", "--noconfirm", "valkey"),),
)


def find_or_install_redis(home: Path, confirm: Callable[[str], bool]) -> Path:
    try:
        return find_redis(home)
    except NoRedis as error:
        problem = str(error)
    commands = next(_ways_to_install(home), None)
    if not commands:
        raise PlatformError(
            f"{problem}: install it, as with `brew install redis`, `sudo apt-get install "
            "redis-server` or `conda install -c conda-forge redis-server`"
        )
    as_typed = " && ".join(map(shlex.join, commands))
    accepted = os.environ.get("CARDHALL_INSTALL_REDIS", "").strip().lower() in ("yes", "1", "true")
    if not (accepted or confirm(f"{problem}. Install it now, with `{as_typed}`?")):
        raise PlatformError(f"{problem}: install it with `{as_typed}`")
    folder = install_folder(home)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with Lock.on(folder.with_suffix(".lock")) as installing:
        installing.take()
        with suppress(NoRedis):
            return find_redis(home)  # another terminal has just installed it
        shutil.rmtree(folder, ignore_errors=True)  # what an interrupted install left
        print(f"Installing Redis: {as_typed}", file=sys.stderr, flush=True)
        # The last one decides: `apt-get update` fails for any one stale source.
        statuses = [_run(command) for command in commands]
    if statuses[-1]:
        raise PlatformError(
            f"`{as_typed}` failed: install Redis {OLDEST_VERSION} or later yourself"
        )
    try:
        return find_redis(home)
    except NoRedis as error:
        raise PlatformError(f"{error}: micromamba or conda could install a newer one") from None


def _ways_to_install(home: Path) -> Iterator[Commands]:
    """The least intrusive first."""
    # In a shell that they have set up, these are functions, and a variable names the program.
    named = (os.environ.get("MAMBA_EXE"), os.environ.get("CONDA_EXE"))
    for conda in ("micromamba", "mamba", "conda", *filter(None, named)):
        if shutil.which(conda):
            place = ("-p", str(install_folder(home)), "--override-channels", "-c", "conda-forge")
            yield [(conda, "create", "-q", "-y", *place, f"redis-server>={OLDEST_VERSION}")]
    if shutil.which("brew"):
        yield [("brew", "install", "redis")]
    as_root = ("sudo",) if os.geteuid() else ()
    for commands in _SYSTEM_INSTALLS:
        if shutil.which(commands[0][0]):
            yield [(*as_root, *command) for command in commands]


def _run(command: Sequence[str]) -> int:
    try:
        # Standard input may hold the player's moves. sudo asks on the terminal itself.
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR)
    except OSError as error:
        raise PlatformError(f"can't run {command[0]} to install Redis: {error.strerror}") from None


if __name__ == "__main__":
    try:
        with using_folder(chosen_home()):
            print(find_or_install_redis(chosen_home(), lambda _question: True))
    except PlatformError as error:
        sys.exit(str(error))
