"""How long `cardhall --help` takes, and `cardhall play` until the first hand is on the screen.

python -m benchmarks.startup

Each run has a new data folder, so it pays for starting the local platform and for making a guest.
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable

RUNS = 5
CARDHALL = [sys.executable, "-m", "cardhall_cli"]
HAND_CURSOR = "▲".encode()  # drawn under a card of the hand, and nowhere else
PATIENCE_SECONDS = 60


def environment(home: str) -> dict[str, str]:
    unwanted = ("CARDHALL_", "PYTHONDONTWRITEBYTECODE")  # an installed package has its bytecode
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return kept | {"CARDHALL_HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}


def seconds_for_help(home: str) -> float:
    start = time.perf_counter()
    subprocess.run([*CARDHALL, "--help"], env=environment(home), check=True, capture_output=True)
    return time.perf_counter() - start


def seconds_to_first_hand(home: str) -> float:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    start = time.perf_counter()
    command = [*CARDHALL, "play", "big-two"]
    with subprocess.Popen(
        command, env=environment(home), stdin=theirs, stdout=theirs, stderr=theirs
    ) as client:
        os.close(theirs)
        try:
            screen = b""
            while HAND_CURSOR not in screen:
                if not (more := read(ours)):
                    raise RuntimeError(f"no hand came: {screen[-500:].decode(errors='replace')}")
                screen += more
            seconds = time.perf_counter() - start
            os.write(ours, b"q")
            while read(ours):
                pass
        finally:
            client.terminate()
            os.close(ours)
    return seconds


def read(terminal: int) -> bytes:
    """Empty once the client has gone, or fallen silent."""
    try:
        is_ready = select.select([terminal], [], [], PATIENCE_SECONDS)[0]
        return os.read(terminal, 1 << 16) if is_ready else b""
    except OSError:
        return b""


def cpu_seconds_of_children() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system


def meets(target: float, what: str, measure: Callable[[str], float]) -> bool:
    runs, before = [], cpu_seconds_of_children()
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory(prefix="cardhall-") as home:
            runs.append(measure(home))
    median = statistics.median(runs)
    verdict = "met" if median <= target else "MISSED"
    spread = f"{min(runs):.2f} to {max(runs):.2f}"
    cpu = (cpu_seconds_of_children() - before) / RUNS
    print(f"{what}: {median:.2f} s (median of {RUNS}; {spread}); at most {target} s: {verdict}")
    print(f"  {cpu:.2f} s of CPU a run, in all processes and up to their exit")
    return median <= target


if __name__ == "__main__":
    verdicts = [
        meets(0.3, "cardhall --help", seconds_for_help),
        meets(3, "the first hand", seconds_to_first_hand),
    ]
    sys.exit(not all(verdicts))
