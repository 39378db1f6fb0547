"""Ramchi's evaluator, with a fault that a table chooses by its number of chips."""

import os
import time
from pathlib import Path

from cardhall_bots.ramchi import evaluator

CRASHES, KILLS_ITS_PROCESS, WAITS_FOR_TICKETS = 101, 102, 103


def evaluate(situation, given, rng, effort):
    fault, folder = situation.options["chips"], Path(os.environ["TMPDIR"])
    is_chosen = situation.view.deal == 1 and situation.view.phase == "arranging"
    if fault == CRASHES and is_chosen:
        raise ValueError("a bug")
    if fault == KILLS_ITS_PROCESS and is_chosen:
        os._exit(1)
    if fault == WAITS_FOR_TICKETS:
        (folder / "waiting").touch()
        while not (folder / "open").exists() and not (folder / "ticket").exists():
            time.sleep(0.02)
        (folder / "ticket").unlink(missing_ok=True)
    return evaluator.evaluate(situation, given, rng, effort)
