"""Runs a page's actions without blocking the screen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from inspect import isawaitable
from typing import Any

from textual.worker import Worker

import cardhall
from cardhall_cli.failures import Failure
from cardhall_cli.tui.keys import Action

EXPECTED_ERRORS = (cardhall.CardhallError, Failure)  # shown to the player; any other is a bug


@dataclass
class ActionRunner:
    start_task: Callable[[Awaitable[None]], object]
    on_error: Callable[[Exception], None]
    on_progress: Callable[[], None]
    _running: set[str] = field(default_factory=set)

    def run(self, name: str, action: Action) -> None:
        """Does nothing while an earlier action of that name is still running."""
        if name in self._running:
            return
        try:
            if isawaitable(pending := action()):
                self._running.add(name)
                self.start_task(self._finish(name, pending))
        except EXPECTED_ERRORS as error:
            self.on_error(error)
        self.on_progress()

    async def _finish(self, name: str, pending: Awaitable[object]) -> None:
        try:
            await pending
        except EXPECTED_ERRORS as error:
            self.on_error(error)
        finally:
            self._running.discard(name)
        self.on_progress()


async def cancel_and_wait(workers: Iterable[Worker[Any]]) -> None:
    """A stream can't be closed until the worker that reads it has stopped."""
    running = list(workers)
    for worker in running:
        worker.cancel()
    await asyncio.gather(*(worker.wait() for worker in running), return_exceptions=True)
