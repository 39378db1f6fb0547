"""A child process that can't outlive its parent, even one that is killed outright."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

# The watchdog is a shell in the child's process group. It reads a pipe that only the parent holds
# open, and kills the group when the pipe closes, which happens however the parent ends. Linux's
# parent-death signal would miss grandchildren, and macOS has none.
_WATCHDOG = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0")


class Child:
    """It has a process group of its own, so Ctrl-C reaches only the parent."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        log: Path,
        environment: Mapping[str, str] | None = None,
        shared_files: Sequence[int] = (),
    ) -> None:
        with log.open("ab") as output:
            self._watchdog = subprocess.Popen(
                _WATCHDOG, stdin=subprocess.PIPE, stdout=output, stderr=output, process_group=0
            )
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    env=environment,
                    pass_fds=shared_files,
                    process_group=self._watchdog.pid,
                )
            except OSError:
                self._watchdog.communicate()
                raise
        self.pid = self._process.pid

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._process.poll()

    def signal_group(self, number: signal.Signals) -> None:
        """Signal the child and every process that it started."""
        # The group's id is the watchdog's pid, which can be reused once it has been waited for.
        if self._watchdog.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal zombies
                os.killpg(self._watchdog.pid, number)
            os.kill(self._watchdog.pid, signal.SIGCONT)

    def stop(self, grace_seconds: float) -> None:
        """Ask it to stop, and then kill whatever is left."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace_seconds)
        self.kill()

    def kill(self) -> None:
        self.signal_group(signal.SIGKILL)
        self._process.wait()
        if self._watchdog.returncode is None:
            self._watchdog.communicate()
