"""The Celery broker. Its calls block, so they are made on a thread of their own."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from cardhall.v1.internal_pb2 import BotTask
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME, broker_tls, pack_task
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log

if TYPE_CHECKING:
    from celery import Celery

_TIMEOUT = 2.0
_SENT_AT = "cardhall_sent_at"


class Backlog(Struct, frozen=True):
    oldest_sent_at: int | None = None  # None when the broker is away, and can't say


class Broker:
    """A task that can't be sent is dropped: the sweeper sends it again."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="broker")
        self._producer: Any = None
        self._is_failing = False

    def send(self, task: BotTask) -> None:
        self._thread.submit(self._send, pack_task(task), time.monotonic())

    async def backlog(self) -> Backlog | None:
        """None if no task waits for a worker."""
        return await asyncio.wrap_future(self._thread.submit(self._backlog, time.monotonic()))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _app(self) -> "Celery":
        from celery import Celery  # slow to import, and the engine can serve before it is needed

        app = Celery(broker=self._url, set_as_current=False)
        app.conf.broker_transport_options = {
            "socket_timeout": _TIMEOUT,
            "socket_connect_timeout": _TIMEOUT,
            "max_retries": 0,
        }
        app.conf.broker_use_ssl = broker_tls(self._url)
        return app

    def _connected(self) -> Any:
        if not self._producer:
            self._producer = self._app.amqp.Producer(self._app.connection_for_write())
        return self._producer

    def _send(self, packed: str, asked_at: float) -> None:
        if time.monotonic() - asked_at > _TIMEOUT:
            return
        try:
            self._app.send_task(
                TASK_NAME,
                (packed,),
                queue=QUEUE,
                producer=self._connected(),
                headers={_SENT_AT: now_ms()},
                retry=False,
                ignore_result=True,
                argsrepr="(hidden)",  # Celery would otherwise log the hand and the token
            )
            self._is_failing = False
        except Exception as error:
            self._fail(error)

    def _backlog(self, asked_at: float) -> Backlog | None:
        if time.monotonic() - asked_at > _TIMEOUT:
            return Backlog()
        try:
            oldest = self._connected().channel.client.lindex(QUEUE, -1)
            return Backlog(json.loads(oldest)["headers"].get(_SENT_AT)) if oldest else None
        except Exception as error:
            self._fail(error)
            return Backlog()

    def _fail(self, error: Exception) -> None:
        if not self._is_failing:
            log.warning("the broker is away", error=type(error).__name__)
        self._is_failing = True
        if self._producer:
            self._producer.connection.collect()
        self._producer = None
