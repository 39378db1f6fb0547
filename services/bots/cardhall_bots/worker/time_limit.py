"""Stops a bot that thinks for too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_TO_STOP = 1


class ThoughtTooLong(BaseException):
    """Not an Exception, which a bot's own loop might catch."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises ThoughtTooLong in the block. If that doesn't stop it, the process is killed.

    Celery's limits cover a whole task, so they would blame the bot for a slow engine.
    """
    earlier = signal.signal(signal.SIGALRM, _interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    # SIGPROF has no handler, so it also ends a loop in native code.
    signal.setitimer(signal.ITIMER_PROF, seconds + _SECONDS_TO_STOP)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _interrupt(*_: object) -> None:
    raise ThoughtTooLong
