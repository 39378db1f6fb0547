import itertools
import os
import resource
import signal
import time
from contextlib import suppress
from pathlib import Path


def crash(situation, rng, effort):
    raise ValueError("hidden " + "cards")


def die_once(situation, rng, effort):
    grave = Path(os.environ["TMPDIR"], "grave")
    if not grave.exists():
        grave.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return situation.moves[0]


def leave_the_process(situation, rng, effort):
    os._exit(1)


def segfault(situation, rng, effort):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.kill(os.getpid(), signal.SIGSEGV)


def loop(situation, rng, effort):
    while True:
        with suppress(Exception):
            time.sleep(1)


def loop_in_native_code(situation, rng, effort):
    sum(itertools.repeat(0))
