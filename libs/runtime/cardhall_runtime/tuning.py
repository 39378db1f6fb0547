"""Tunes a process for many connections and many small messages."""

import gc
import os
import resource
import sys
import threading
from contextlib import suppress
from pathlib import Path

# Every move waits for a collection. These keep the young ones to a few ms, and a full one rare.
_COLLECTION_THRESHOLDS = (2000, 1, 250)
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
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    # Every message wakes some of gRPC's threads, which would push the main one off its core.
    threads = {int(each.name) for each in Path("/proc/self/task").glob("*")}
    schedule_as_batch(*threads - {threading.get_native_id()})


def schedule_as_batch(*threads: int) -> None:
    """Under SCHED_BATCH a thread keeps its share of the CPU, but doesn't preempt on waking."""
    if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
        for thread in threads:
            with suppress(OSError):  # it has ended, or a sandbox forbids this: only speed is lost
                os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
