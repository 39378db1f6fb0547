"""Sends answers to the engine in the background, so that the process can start its next turn."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from cardhall_runtime.logs import log

_THREADS = 2


class AnswerSender:
    """An answer waits for a commit and its fsync, which takes longer than most bots think."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(_THREADS)
        self._pending: set[Future[None]] = set()

    def send(self, answer: Callable[[], None]) -> None:
        """Blocks while the engine is behind, which leaves further turns to other workers."""
        if len(self._pending) > _THREADS:
            self._pending = wait(self._pending, return_when=FIRST_COMPLETED).not_done
        self._pending.add(self._executor.submit(_log_failure, answer))

    def flush(self) -> None:
        wait(self._pending)


def _log_failure(answer: Callable[[], None]) -> None:
    try:
        answer()
    except Exception as error:
        # The error's text may name a hidden card, so only its type is logged.
        log.error("an answer could not be sent", error=type(error).__name__)
