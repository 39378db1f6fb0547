"""Starts the local platform for a client, and keeps it running while any client uses it."""

import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardhall_local.errors import PlatformError, exit_reason, using_folder
from cardhall_local.install_redis import find_or_install_redis
from cardhall_local.locks import Lock, is_shared, is_taken
from cardhall_local.on_demand import EXPLAINED
from cardhall_local.paths import PlatformPaths
from cardhall_local.processes import python_module
from cardhall_local.redis_program import find_redis

_POLL_SECONDS = 0.02
_WATCH_SECONDS = 0.5
_LONGEST_START_SECONDS = 120
_LONGEST_STOP_SECONDS = 20


@dataclass(frozen=True)
class RunningPlatform:
    address: str  # stays the same when the platform restarts
    admin_secret: str = field(repr=False)


@contextmanager
def hold(home: Path, confirm: Callable[[str], bool]) -> Iterator[RunningPlatform]:
    """Start the platform unless it is running, and keep it running for the length of the block.

    `confirm` is asked before Redis is installed. Raises PlatformError, a RuntimeError.
    """
    with ExitStack() as stack:
        with using_folder(home):
            launcher = _Launcher(PlatformPaths(home))
            paths = launcher.paths
            if not is_taken(paths.running_lock):
                find_or_install_redis(paths.home, confirm)
            stack.callback(launcher.wait_for_stop)
            stack.enter_context(Lock.on(paths.users_lock)).share()
            launcher.wait_until_ready()
            platform = RunningPlatform(paths.address, paths.admin_secret_in_use.read_text())
        stack.enter_context(launcher.watching())
        yield platform


class _Launcher:
    """Starts a supervisor whenever there is none."""

    def __init__(self, paths: PlatformPaths) -> None:
        self.paths = paths
        self._log = paths.logs / "supervisor.log"
        self._supervisor: subprocess.Popen[bytes] | None = None

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _LONGEST_START_SECONDS
        while not self.paths.accepts_connections():
            if self._supervisor and (status := self._supervisor.poll()):
                raise self._failure(status)
            if time.monotonic() > deadline:
                self.paths.require_room()
                raise PlatformError(
                    f"the local platform gave no answer in {_LONGEST_START_SECONDS} s: a process "
                    f"may be suspended, or Redis still loading its data (see {self.paths.logs})"
                )
            self._start_unless_running()
            time.sleep(_POLL_SECONDS)

    def _failure(self, status: int) -> PlatformError:
        self.paths.require_room()
        reason = exit_reason(self._log, status)
        if status == EXPLAINED:
            return PlatformError(reason)
        return PlatformError(f"the local platform can't start (see {self._log}): {reason}")

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Start a new supervisor if the present one is killed, or `cardhall serve` is stopped."""
        done = threading.Event()

        def watch() -> None:
            while not done.wait(_WATCH_SECONDS):
                with suppress(PlatformError, OSError):  # the client reports a lost connection
                    self._start_unless_running()

        watcher = threading.Thread(target=watch, name="local-platform", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def wait_for_stop(self) -> None:
        """The last client waits for the platform to stop, so that its files are safe to move."""
        paths, deadline = self.paths, time.monotonic() + _LONGEST_STOP_SECONDS
        with suppress(OSError):
            while is_taken(paths.running_lock) and time.monotonic() < deadline:
                if is_taken(paths.serve_lock) or is_shared(paths.users_lock):
                    return
                time.sleep(_POLL_SECONDS)
        if self._supervisor:
            with suppress(subprocess.TimeoutExpired):
                self._supervisor.wait(1)

    def _start_unless_running(self) -> None:
        paths = self.paths
        if self._supervisor and self._supervisor.poll() is None:
            return
        with Lock.on(paths.running_lock) as running:
            if is_taken(paths.serve_lock) or not running.try_to_take():
                return
            arguments = map(str, (paths.home, find_redis(paths.home), running.descriptor))
            with self._log.open("wb") as log:
                self._supervisor = subprocess.Popen(
                    [*python_module("cardhall_local.on_demand"), *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[running.descriptor],
                    start_new_session=True,
                )
