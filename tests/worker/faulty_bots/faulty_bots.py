import os
import signal
from pathlib import Path


def crash(situation, rng, effort):
    raise ValueError("hidden " + "cards")


def die_once(situation, rng, effort):
    grave = Path(os.environ["TMPDIR"], "grave")
    if not grave.exists():
        grave.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return situation.moves[0]
