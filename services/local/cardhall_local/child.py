"""A child process that can't outlive its parent, even one that is killed outright."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

# The tether leads the child's process group and reads a pipe that only the parent holds. The
# kernel closes that however the parent ends. Linux's parent-death signal would miss
# grandchildren, and macOS has none.
_TETHER = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0")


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
            self._tether = subprocess.Popen(
                _TETHER, stdin=subprocess.PIPE, stdout=output, stderr=output, process_group=0
            )
            try:
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    env=environment,
                    pass_fds=shared_files,
                    process_group=self._tether.pid,
                )
            except OSError:
                self._tether.communicate()
                raise
        self.pid = self._process.pid

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._process.poll()

    def signal_group(self, number: signal.Signals) -> None:
        """Signal it and all that it started."""
        # Until the tether is waited for, no other group can have its number.
        if self._tether.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal zombies
                os.killpg(self._tether.pid, number)
            os.kill(self._tether.pid, signal.SIGCONT)

    def stop(self, grace_seconds: float) -> None:
        """Ask it to stop, and then kill whatever is left."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace_seconds)
        self.kill()

    def kill(self) -> None:
        self.signal_group(signal.SIGKILL)
        self._process.wait()
        if self._tether.returncode is None:
            self._tether.communicate()
