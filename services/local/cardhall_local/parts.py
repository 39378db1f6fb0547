"""The processes that make up the local platform, and their settings."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardhall_local.errors import PlatformError
from cardhall_local.layout import Layout
from cardhall_runtime.environment import BadSetting, Environment

_FOR_EVER = "36500"
_MOST_WORKER_PROCESSES = 2

# Nothing is lost for being left alone, however long the platform is off.
_KEEP_EVERYTHING = {
    "CARDHALL_ABANDON_DAYS": _FOR_EVER,
    "CARDHALL_RECORD_DAYS": _FOR_EVER,
    "CARDHALL_TOKEN_IDLE_DAYS": _FOR_EVER,
}
# For when nobody but this machine's own users can connect.
_GENEROUS_LIMITS = {
    "CARDHALL_GUESTS_PER_HOUR": "100000",
    "CARDHALL_REQUESTS_PER_SECOND": "100000",
    "CARDHALL_STREAMS_PER_PLAYER": "1000",
    "CARDHALL_TABLES_PER_PLAYER": "100000",
    "CARDHALL_LOBBIES_PER_PLAYER": "1000",
}


@dataclass(frozen=True)
class Part:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    grace_seconds: float = 0  # between SIGTERM and SIGKILL


@dataclass(frozen=True)
class Door:
    """A TCP port, beside the private socket."""

    address: str
    loopback: bool

    @property
    def is_wildcard(self) -> bool:
        """gRPC takes either of these to mean every address, of both families."""
        return self.address.startswith(("0.0.0.0:", "[::]:"))


def python_module(name: str) -> list[str]:
    # -P: a file in the user's current folder must not stand in for a library.
    return [sys.executable, "-P", "-m", name]


def admin_secret(layout: Layout) -> str:
    return _chosen("CARDHALL_ADMIN_SECRET") or layout.admin_secret


def _chosen(name: str) -> str | None:
    try:
        return Environment(os.environ).get(name)
    except BadSetting as error:
        raise PlatformError(str(error)) from None


def _unless_chosen(defaults: Mapping[str, str]) -> dict[str, str]:
    """A default is passed as a variable, which would outrank the user's file."""
    return {name: value for name, value in defaults.items() if not _chosen(name)}


def parts_of(layout: Layout, redis: Path, door: Door | None) -> list[Part]:
    """In the order to start them. The user's CARDHALL_* settings apply, except to the wiring."""
    # Celery lets its own variables outrank what it is told, and they would be some other app's.
    chosen = {
        name: value
        for name, value in os.environ.items()
        if value and not name.startswith("CELERY_")
    }
    limits = _GENEROUS_LIMITS if not door or door.loopback else {}
    processes = min(os.cpu_count() or 1, _MOST_WORKER_PROCESSES)
    common = {
        **_unless_chosen({"CARDHALL_WORKER_PROCESSES": str(processes)}),
        **chosen,
        "CARDHALL_BROKER_URL": f"redis+socket://{layout.broker_socket}",
        "CARDHALL_ENGINE_ADDRESS": layout.address,
    }
    hall = {
        **_unless_chosen(_KEEP_EVERYTHING | limits),
        **common,
        "CARDHALL_LISTEN": layout.address,
        "CARDHALL_ALSO_LISTEN": door.address if door else "",
        "CARDHALL_REDIS_URL": f"unix://{layout.redis_socket}",
        "CARDHALL_INTERNAL_SECRET": layout.internal_secret,
        "CARDHALL_ADMIN_SECRET": admin_secret(layout),
    }
    worker = {
        **common,
        "CARDHALL_METRICS_ADDRESS": "",
        "CARDHALL_ADMIN_SECRET": "",
        "TMPDIR": str(layout.sockets),  # it is killed, not stopped, so it leaves files behind
    }
    # Without the binary preamble, any version of Redis or Valkey can read what another wrote.
    durable = ("--appendonly", "yes", "--appendfsync", "always", "--aof-use-rdb-preamble", "no")
    return [
        Part("redis", [*_redis(redis, layout.redis_socket, layout.redis_data), *durable], None, 10),
        Part("broker", _redis(redis, layout.broker_socket, layout.sockets)),
        Part("hall", python_module("cardhall_local.hall"), hall, 5),
        Part("worker", python_module("cardhall_bots.worker"), worker),
    ]


def _redis(program: Path, socket: Path, data: Path) -> list[str]:
    private = ("--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600")
    return [str(program), *private, "--dir", str(data), "--save", ""]
