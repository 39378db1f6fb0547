"""Celery's consumer, made to recover at once and to keep messages out of the logs."""

import itertools
import time
from contextlib import suppress
from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import active_requests, maybe_shutdown
from redis import RedisError

from cardhall_bots.catalog import bots_without_history, installed_bots
from cardhall_runtime.bot_tasks import (
    INSTALLED_KEY,
    NAME_HEADER,
    THINKING_MS,
    WITHOUT_HISTORY_KEY,
    thinking_key,
)
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log

_RECONNECT_SECONDS = 0.25
_TICK_SECONDS = 0.5
_LONGEST_SILENCE_SECONDS = 5


class BotConsumer(Consumer):
    _last_tick: float | None = None
    _next_tick: Any = None

    def is_consuming(self) -> bool:
        tick = self._last_tick
        return tick is not None and time.monotonic() < tick + _LONGEST_SILENCE_SECONDS

    def ensure_connected(self, conn: Any) -> Any:
        """Retry at a short, steady interval. Celery's own would grow to 30 s."""
        self._last_tick = None
        failures = itertools.count()

        def log_the_first(error: Exception, _wait: float) -> None:
            if not next(failures):
                log.warning("not ready: the broker is away", error=str(error))

        conn.ensure_connection(
            log_the_first,
            interval_start=_RECONNECT_SECONDS,
            interval_step=0,
            interval_max=_RECONNECT_SECONDS,
            callback=maybe_shutdown,
        )
        # Otherwise kombu saves tasks that it can't requeue in a file, with their cards.
        conn.default_channel.do_restore = False
        reset_process_watching(self.pool)
        return conn

    def on_ready(self) -> None:
        super().on_ready()
        self._report_to_engines()
        log.info("ready")
        if self._next_tick:
            self._next_tick.cancel()
        self._next_tick = self.timer.call_repeatedly(_TICK_SECONDS, self._tick)
        self._last_tick = time.monotonic()

    def _tick(self) -> None:
        self._last_tick = time.monotonic()
        # Celery looks for dead processes only every 5 s, and until then their tasks block others.
        self.pool.maintain_pool()
        self._report_to_engines()

    def _report_to_engines(self) -> None:
        """List this worker's bots, and mark its slow tasks so that engines don't resend them."""
        slow = time.time() - _TICK_SECONDS
        if not self.connection:
            return
        channel: Any = self.connection.default_channel
        # Celery notices by itself that the broker is away.
        with suppress(RedisError), channel.conn_or_acquire() as broker:
            report = broker.pipeline(transaction=False)
            report.zadd(INSTALLED_KEY, dict.fromkeys(installed_bots(), now_ms()))
            report.zadd(WITHOUT_HISTORY_KEY, dict.fromkeys(bots_without_history(), now_ms()))
            for request in active_requests:
                name = request.message.headers.get(NAME_HEADER)
                if name and request.time_start and request.time_start < slow:
                    report.set(thinking_key(name), 1, px=THINKING_MS)
            report.execute()

    def on_decode_error(self, message: Any, exc: Exception) -> None:
        _drop(message, "it can't be decoded")

    def on_unknown_message(self, body: Any, message: Any) -> None:
        _drop(message, "it is not a task")

    def on_unknown_task(self, body: Any, message: Any, exc: Exception) -> None:
        _drop(message, "its task is unknown")

    def on_invalid_task(self, body: Any, message: Any, exc: Exception) -> None:
        _drop(message, "its task is malformed")


def reset_process_watching(pool: Any) -> None:
    """Work around a bug in Celery, for which it has no public remedy.

    When several processes die at once, Celery may mistake a new process for the dead one that it
    replaces, and set its `_sentinel_poll` to None. That crashes the worker at the next reconnect.
    With the attribute deleted, Celery starts to watch the process again.
    """
    for process in pool._pool._pool:
        if getattr(process, "_sentinel_poll", ...) is None:
            del process._sentinel_poll


def _drop(message: Any, why: str) -> None:
    """Celery would log the message, which holds a token and a hand."""
    log.error("dropped a message from the broker", why=why)
    message.ack()
