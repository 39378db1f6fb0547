"""Finds a Redis server that is new enough."""

import re
import shutil
import subprocess
from pathlib import Path

from cardhall_local.errors import PlatformError
from cardhall_local.home import default_home

OLDEST_VERSION = 7

_NAMES = ("redis-server", "valkey-server")


class NoRedis(PlatformError):
    pass


def install_folder(home: Path) -> Path:
    return home / "programs" / "redis"


def find_redis(home: Path) -> Path:
    """Looks on PATH, and then where Cardhall installs one."""
    folders = (None, *(install_folder(each) / "bin" for each in (home, default_home())))
    found = (shutil.which(name, path=folder) for folder in folders for name in _NAMES)
    problem = f"neither {' nor '.join(_NAMES)} is installed"
    for program in filter(None, found):
        version = _version_of(program)
        if version and int(version.partition(".")[0]) >= OLDEST_VERSION:
            return Path(program).absolute()
        problem = f"{program} is version {version}" if version else f"{program} doesn't run"
    raise NoRedis(f"Cardhall needs Redis {OLDEST_VERSION} or later, and {problem}")


def _version_of(program: str) -> str:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    version = re.search(rb"\bv=(\d+[\d.]*)", said)
    return version[1].decode() if version else ""
