"""Spreads a matchup's matches over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice

from cardhall_bots.arena.matchup import BotFailed, MatchResult, Matchup, play_match

_QUEUED_FOR_EACH_JOB = 4


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_matches(
    matchup: Matchup, numbers: Iterable[int], jobs: int
) -> Generator[MatchResult, None, None]:
    """Results as they come. Closing the generator stops the matches still running."""
    if jobs == 1:
        yield from (play_match(matchup, number) for number in numbers)
        return
    waiting = iter(numbers)
    running: set[Future[MatchResult]] = set()
    before = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _tie_to_parent)
    try:
        while True:
            more = islice(waiting, jobs * _QUEUED_FOR_EACH_JOB - len(running))
            running |= {pool.submit(play_match, matchup, number) for number in more}
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    except BrokenProcessPool:
        raise BotFailed("a process playing the matches was killed") from None
    finally:
        for worker in set(multiprocessing.active_children()) - before:
            worker.terminate()
        pool.shutdown()


def _tie_to_parent() -> None:
    """Leave Ctrl-C to the parent, and don't outlive it, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
