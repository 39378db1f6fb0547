"""Appends to a file and syncs it, as Redis does before any move is acknowledged."""

import os
import time
from tempfile import TemporaryFile

_A_COMMIT = bytes(1500)


def sync_times_ms(per_second: int, seconds: int) -> list[float]:
    """Each append is timed from when it was due, so a stall also delays those after it."""
    waits, started = [], time.perf_counter()
    with TemporaryFile(buffering=0) as file:
        while len(waits) < per_second * seconds:
            time.sleep(max(0, started + len(waits) / per_second - time.perf_counter()))
            due = range(len(waits), int((time.perf_counter() - started) * per_second) + 1)
            file.write(_A_COMMIT * len(due))
            os.fdatasync(file.fileno())
            synced = time.perf_counter() - started
            waits += [1000 * (synced - number / per_second) for number in due]
    return waits
