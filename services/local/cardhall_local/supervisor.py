"""Keeps the local platform's processes running, for as long as they are wanted."""

import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardhall_local.child import Child
from cardhall_local.errors import PlatformError, exit_reason
from cardhall_local.locks import Lock
from cardhall_local.paths import PlatformPaths
from cardhall_local.processes import (
    ProcessSpec,
    TcpListener,
    WebListener,
    admin_secret,
    process_specs,
)

POLL_SECONDS = 0.05

_RESTART_INTERVAL_SECONDS = 2
_BAD_SETTING_STATUS = 2  # how a Cardhall service exits when it refuses a setting
_LARGEST_LOG_BYTES = 4 * 1024 * 1024


def supervise(
    paths: PlatformPaths,
    redis: Path,
    running: Lock,
    *,
    wanted: Callable[[], bool] = lambda: True,
    listener: TcpListener | None = None,
    web: WebListener | None = None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Run the processes until a stop signal comes or `wanted` returns false, and then stop them."""
    signals = _catch_stop_signals()
    paths.require_room()  # or Redis might start, and then die at its first write
    paths.make_socket_folder()
    started: list[_Supervised] = []
    try:
        paths.admin_secret_in_use.write_text(admin_secret(paths))
        for spec in process_specs(paths, redis, listener, web):
            started.append(_Supervised(spec, paths.logs / f"{spec.name}.log", running))
        ready = False
        while not signals and wanted():
            for each in started:
                if ready:
                    each.restart_if_dead()
                else:
                    each.raise_if_dead(paths)
            if not ready and (ready := paths.accepts_connections()):
                on_ready()
            time.sleep(POLL_SECONDS)
    finally:
        for each in reversed(started):
            each.stop()
        paths.admin_secret_in_use.unlink(missing_ok=True)
        shutil.rmtree(paths.sockets, ignore_errors=True)


def _catch_stop_signals() -> list[int]:
    """Returns a list, to which each stop signal is added when it arrives."""
    caught: list[int] = []
    numbers = [signal.SIGTERM, signal.SIGINT]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda number, _: caught.append(number))
    return caught


class _Supervised:
    def __init__(self, spec: ProcessSpec, log: Path, running: Lock) -> None:
        self._spec = spec
        self._log = log
        self._lock = running
        self._start()

    def raise_if_dead(self, paths: PlatformPaths) -> None:
        """A process that dies during start-up is not restarted, since it would fail again."""
        if (status := self._child.status) is None:
            return
        reason = exit_reason(self._log, status, since=self._log_start)
        if status == _BAD_SETTING_STATUS:
            raise PlatformError(reason)
        paths.require_room()
        raise PlatformError(f"the local {self._spec.name} can't start (see {self._log}): {reason}")

    def restart_if_dead(self) -> None:
        if (
            self._child.status is not None
            and time.monotonic() > self._started + _RESTART_INTERVAL_SECONDS
        ):
            self._child.kill()
            self._start()
            message = f"The {self._spec.name} died, and is starting again: see {self._log}"
            with suppress(OSError):  # standard error may be a log on a full disk
                print(message, file=sys.stderr)

    def stop(self) -> None:
        self._child.stop(self._spec.grace_seconds)

    def _start(self) -> None:
        if self._log.exists() and self._log.stat().st_size > _LARGEST_LOG_BYTES:
            self._log.replace(self._log.with_suffix(".old.log"))
        self._log.touch()
        self._log_start = self._log.stat().st_size
        self._started = time.monotonic()
        # Each child inherits the lock, so no new Redis can open the data until the old one is gone.
        try:
            self._child = Child(
                self._spec.command,
                log=self._log,
                environment=self._spec.environment,
                shared_files=[self._lock.descriptor, *self._spec.shared_files],
            )
        except OSError as error:
            raise PlatformError(f"the local {self._spec.name} can't start: {error}") from None
