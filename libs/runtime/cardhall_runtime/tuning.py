"""Tunes a process for many connections and many small messages."""

import gc
import os
import resource
import sys
import threading
from contextlib import suppress
from pathlib import Path

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's 700 keeps scanning calls that are in flight
# Linux's usual ceiling, and then macOS's, which is lower than the hard limit that it reports.
_OPEN_FILES = (1_048_576, 10_240)


def raise_open_files_limit() -> None:
    """Each connection takes a file, and Docker and systemd start a process with only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for ceiling in _OPEN_FILES:
        wanted = ceiling if hard == resource.RLIM_INFINITY else min(ceiling, hard)
        with suppress(OSError, ValueError):
            if soft != resource.RLIM_INFINITY and soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def tune_process() -> None:
    """Call it once the process has started."""
    gc.freeze()  # what was made at start-up lives for ever, so don't keep scanning it
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(OSError):  # a sandbox may forbid it, and only speed is lost
        _schedule_other_threads_as_batch()


def _schedule_other_threads_as_batch() -> None:
    """Every message wakes some of gRPC's threads, which would push the main one off its core.

    Under SCHED_BATCH a thread keeps its share of the CPU, but doesn't preempt on waking.
    """
    if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
        for thread in [int(each.name) for each in Path("/proc/self/task").iterdir()]:
            if thread != threading.get_native_id():
                with suppress(ProcessLookupError):
                    os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
