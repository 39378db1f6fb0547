"""Carries answers to the engine, while the process gets on with its next turn."""

import threading
from collections.abc import Callable
from queue import Queue

from cardhall_runtime.logs import log

_MOST_UNDER_WAY = 2


class Courier:
    """An answer waits for a commit and its fsync, which takes longer than most bots think."""

    def __init__(self) -> None:
        self._errands: Queue[Callable[[], None]] = Queue(maxsize=1)
        for _ in range(_MOST_UNDER_WAY):
            threading.Thread(target=self._run_errands, name="courier", daemon=True).start()

    def send(self, errand: Callable[[], None]) -> None:
        """Waits while the engine is behind, so that turns are left to other workers."""
        self._errands.put(errand)

    def finish(self) -> None:
        """Wait for all that has been sent."""
        self._errands.join()

    def _run_errands(self) -> None:
        while True:
            errand = self._errands.get()
            try:
                errand()
            except Exception as error:
                # Not its text, which may name a hidden card.
                log.error("an answer could not be sent", error=type(error).__name__)
            finally:
                self._errands.task_done()
