"""The processes that make up the local platform, and their settings."""

import os
import socket
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardhall_local.errors import PlatformError
from cardhall_local.paths import PlatformPaths
from cardhall_runtime.environment import BadSetting, Environment

_CENTURY_IN_DAYS = "36500"
_MOST_WORKER_PROCESSES = 2

# Local matches, records and logins don't expire, however long the platform is off.
_KEEP_EVERYTHING = {
    "CARDHALL_ABANDON_DAYS": _CENTURY_IN_DAYS,
    "CARDHALL_RECORD_DAYS": _CENTURY_IN_DAYS,
    "CARDHALL_TOKEN_IDLE_DAYS": _CENTURY_IN_DAYS,
}
# For when nobody but this machine's own users can connect.
_GENEROUS_LIMITS = {
    "CARDHALL_GUESTS_PER_HOUR": "100000",
    "CARDHALL_OVERLOAD_MS": "0",
    "CARDHALL_REQUESTS_PER_SECOND": "100000",
    "CARDHALL_REVIEWS_PER_HOUR": "100000",
    "CARDHALL_STREAMS_PER_PLAYER": "1000",
    "CARDHALL_TABLES_PER_PLAYER": "100000",
    "CARDHALL_LOBBIES_PER_PLAYER": "1000",
}


@dataclass(frozen=True)
class ProcessSpec:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    grace_seconds: float = 0  # between SIGTERM and SIGKILL
    shared_files: Sequence[int] = ()


@dataclass(frozen=True)
class TcpListener:
    """The TCP address that `cardhall serve` listens on, as well as the private socket."""

    address: str
    loopback: bool

    @property
    def ip(self) -> str:
        return self.address.rpartition(":")[0].strip("[]")

    @property
    def is_wildcard(self) -> bool:
        """gRPC takes either of these to mean every address, of both families."""
        return self.address.startswith(("0.0.0.0:", "[::]:"))


@dataclass(frozen=True)
class WebListener:
    socket: socket.socket
    url: str


def python_module(name: str) -> list[str]:
    # -P: a file in the user's current folder must not be imported in place of a library.
    return [sys.executable, "-P", "-m", name]


def admin_secret(paths: PlatformPaths) -> str:
    return _user_setting("CARDHALL_ADMIN_SECRET") or paths.admin_secret


def web_url(web: WebListener) -> str:
    return _user_setting("CARDHALL_WEB_URL") or web.url


def _user_setting(name: str) -> str | None:
    try:
        return Environment(os.environ).get(name)
    except BadSetting as error:
        raise PlatformError(str(error)) from None


def _unset_defaults(defaults: Mapping[str, str]) -> dict[str, str]:
    """Leaves out what the user has set, since a variable would override the user's file."""
    return {name: value for name, value in defaults.items() if not _user_setting(name)}


def process_specs(
    paths: PlatformPaths, redis: Path, listener: TcpListener | None, web: WebListener | None = None
) -> list[ProcessSpec]:
    """In starting order. The user's settings apply, except addresses and the internal secret."""
    # CELERY_* variables are meant for some other app, and would override the worker's settings.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if value and not name.startswith("CELERY_")
    }
    limits = _GENEROUS_LIMITS if not listener or listener.loopback else {}
    processes = min(os.cpu_count() or 1, _MOST_WORKER_PROCESSES)
    common = {
        **_unset_defaults({"CARDHALL_WORKER_PROCESSES": str(processes)}),
        **inherited,
        "CARDHALL_BROKER_URL": f"redis+socket://{paths.broker_socket}",
        "CARDHALL_ENGINE_ADDRESS": paths.address,
    }
    link = {"CARDHALL_WEB_URL": web.url} if web else {}
    server = {
        **_unset_defaults(_KEEP_EVERYTHING | limits | link),
        **common,
        "CARDHALL_LISTEN": paths.address,
        "CARDHALL_ALSO_LISTEN": listener.address if listener else "",
        "CARDHALL_REDIS_URL": f"unix://{paths.redis_socket}",
        "CARDHALL_DATABASE_URL": f"sqlite:///{paths.database}",
        "CARDHALL_INTERNAL_SECRET": paths.internal_secret,
        "CARDHALL_ADMIN_SECRET": admin_secret(paths),
    }
    worker = {
        **common,
        "CARDHALL_METRICS_ADDRESS": "",
        "CARDHALL_ADMIN_SECRET": "",
        "TMPDIR": str(paths.sockets),  # it is killed, not stopped, so it leaves files behind
    }
    # Without the binary preamble, any version of Redis or Valkey can read what another wrote.
    durable = ("--appendonly", "yes", "--appendfsync", "always", "--aof-use-rdb-preamble", "no")
    return [
        ProcessSpec(
            "redis", [*_redis(redis, paths.redis_socket, paths.redis_data), *durable], None, 10
        ),
        ProcessSpec("broker", _redis(redis, paths.broker_socket, paths.sockets)),
        ProcessSpec("hall", python_module("cardhall_local.hall"), server, 5),
        ProcessSpec("worker", python_module("cardhall_bots.worker"), worker),
        *([_web(paths, web, _unset_defaults(limits) | inherited)] if web else []),
    ]


def _web(paths: PlatformPaths, web: WebListener, inherited: Mapping[str, str]) -> ProcessSpec:
    descriptor = web.socket.fileno()
    command = [*python_module("cardhall_local.web"), str(descriptor)]
    own = {"CARDHALL_API_ADDRESS": paths.address, "CARDHALL_METRICS_ADDRESS": ""}
    return ProcessSpec("web", command, {**inherited, **own}, 5, [descriptor])


def _redis(program: Path, socket: Path, data: Path) -> list[str]:
    private = ("--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600")
    return [str(program), *private, "--dir", str(data), "--save", ""]
