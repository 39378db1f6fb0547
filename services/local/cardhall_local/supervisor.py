"""Keeps the local platform's processes running, for as long as they are wanted."""

import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardhall_local.child import Child
from cardhall_local.errors import PlatformError, last_words
from cardhall_local.layout import Layout
from cardhall_local.locks import Lock
from cardhall_local.parts import Door, Part, admin_secret, parts_of

POLL_SECONDS = 0.05

_STEADY_SECONDS = 2
_BAD_SETTING_STATUS = 2  # of our own services, which are the parts that have an environment
_LARGEST_LOG_BYTES = 4 * 1024 * 1024


def supervise(
    layout: Layout,
    redis: Path,
    running: Lock,
    *,
    wanted: Callable[[], bool] = lambda: True,
    door: Door | None = None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Returns once all has stopped, after a stop signal or when no longer `wanted`."""
    signals = _catch_stop_signals()
    layout.require_room()  # or Redis might start, and then die at its first write
    layout.make_socket_folder()
    started: list[_Running] = []
    try:
        layout.admin_secret_in_use.write_text(admin_secret(layout))
        for part in parts_of(layout, redis, door):
            started.append(_Running(part, layout.logs / f"{part.name}.log", running))
        ready = False
        while not signals and wanted():
            for each in started:
                if ready:
                    each.revive()
                else:
                    each.check(layout)
            if not ready and (ready := layout.answers()):
                on_ready()
            time.sleep(POLL_SECONDS)
    finally:
        for each in reversed(started):
            each.stop()
        layout.admin_secret_in_use.unlink(missing_ok=True)
        shutil.rmtree(layout.sockets, ignore_errors=True)


def _catch_stop_signals() -> list[int]:
    """Gives a list that they are added to as they come."""
    caught: list[int] = []
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGTERM, signal.SIGINT, *([] if under_nohup else [signal.SIGHUP])):
        signal.signal(number, lambda number, _: caught.append(number))
    return caught


class _Running:
    def __init__(self, part: Part, log: Path, running: Lock) -> None:
        self._part = part
        self._log = log
        self._lock = running
        self._start()

    def check(self, layout: Layout) -> None:
        """A part that can't even start won't do better a second time."""
        if (status := self._child.status) is None:
            return
        reason = last_words(self._log, status, since=self._log_start)
        if status == _BAD_SETTING_STATUS and self._part.environment:
            raise PlatformError(reason)
        layout.require_room()
        raise PlatformError(f"the local {self._part.name} can't start (see {self._log}): {reason}")

    def revive(self) -> None:
        if self._child.status is not None and time.monotonic() > self._started + _STEADY_SECONDS:
            self._child.kill()
            self._start()
            news = f"The {self._part.name} died, and is starting again: see {self._log}"
            with suppress(OSError):  # standard error may be a log on a full disk
                print(news, file=sys.stderr)

    def stop(self) -> None:
        self._child.stop(self._part.grace_seconds)

    def _start(self) -> None:
        if self._log.exists() and self._log.stat().st_size > _LARGEST_LOG_BYTES:
            self._log.replace(self._log.with_suffix(".old.log"))
        self._log.touch()
        self._log_start = self._log.stat().st_size
        self._started = time.monotonic()
        # Each holds the lock too, so that a new Redis never opens the files of a dying one.
        try:
            self._child = Child(
                self._part.command,
                log=self._log,
                environment=self._part.environment,
                shared_files=[self._lock.descriptor],
            )
        except OSError as error:
            raise PlatformError(f"the local {self._part.name} can't start: {error}") from None
