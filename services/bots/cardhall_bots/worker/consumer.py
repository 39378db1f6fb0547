"""Celery's consumer, made to recover at once and to keep messages out of the logs."""

import itertools
import time
from contextlib import suppress
from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import active_requests, maybe_shutdown
from redis import RedisError

from cardhall_bots.catalog import installed_bots
from cardhall_runtime.bot_tasks import INSTALLED_KEY, NAME_HEADER, thinking_key
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log

_RECONNECT_SECONDS = 0.25
_PULSE_SECONDS = 0.5
_LONGEST_SILENCE_SECONDS = 5
_THINKING_MS = 1200  # outlasts one missed pulse


class BotConsumer(Consumer):
    _last_pulse: float | None = None
    _next_pulse: Any = None

    def is_consuming(self) -> bool:
        pulse = self._last_pulse
        return pulse is not None and time.monotonic() < pulse + _LONGEST_SILENCE_SECONDS

    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own waits between tries grow to 30 s."""
        self._last_pulse = None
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
        # Or a task that can't be put back in a dead broker is saved to a file, cards and all.
        conn.default_channel.do_restore = False
        self._let_every_process_be_watched()
        return conn

    def _let_every_process_be_watched(self) -> None:
        """Celery may take one process's death for its heir's, and stop watching the heir.

        It then fails, for good, when it next connects. Without its note it watches afresh.
        """
        for process in self.pool._pool._pool:
            if getattr(process, "_sentinel_poll", ...) is None:
                del process._sentinel_poll

    def on_ready(self) -> None:
        super().on_ready()
        self._report_to_engines()
        log.info("ready")
        if self._next_pulse:
            self._next_pulse.cancel()
        self._next_pulse = self.timer.call_repeatedly(_PULSE_SECONDS, self._pulse)
        self._last_pulse = time.monotonic()

    def _pulse(self) -> None:
        self._last_pulse = time.monotonic()
        # A killed process's task takes up a place until this notices, which Celery tries every 5 s.
        self.pool.maintain_pool()
        self._report_to_engines()

    def _report_to_engines(self) -> None:
        """List this worker's bots, and its slow tasks: copies of those would fill the pool."""
        slow = time.time() - _PULSE_SECONDS
        if not self.connection:
            return
        channel: Any = self.connection.default_channel
        # Celery notices by itself that the broker is away.
        with suppress(RedisError), channel.conn_or_acquire() as broker:
            report = broker.pipeline(transaction=False)
            report.zadd(INSTALLED_KEY, dict.fromkeys(installed_bots(), now_ms()))
            for request in active_requests:
                name = request.message.headers.get(NAME_HEADER)
                if name and request.time_start and request.time_start < slow:
                    report.set(thinking_key(name), 1, px=_THINKING_MS)
            report.execute()

    def on_decode_error(self, message: Any, exc: Exception) -> None:
        _drop(message, "it can't be decoded")

    def on_unknown_message(self, body: Any, message: Any) -> None:
        _drop(message, "it is not a task")

    def on_unknown_task(self, body: Any, message: Any, exc: Exception) -> None:
        _drop(message, "its task is unknown")

    def on_invalid_task(self, body: Any, message: Any, exc: Exception) -> None:
        _drop(message, "its task is malformed")


def _drop(message: Any, why: str) -> None:
    """Celery would log the message, which holds a token and a hand."""
    log.error("dropped a message from the broker", why=why)
    message.ack()
