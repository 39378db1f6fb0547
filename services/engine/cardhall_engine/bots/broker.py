"""The queue of bots' tasks, in the Celery broker.

Celery's own sender blocks, needs a thread, and costs as much as a whole move. So this writes
version 2 of Celery's message protocol itself.
"""

import base64
import json
import re
import secrets

import msgspec
from msgspec import Struct

from cardhall.v1.internal_pb2 import BotTask
from cardhall_runtime.batcher import Batcher
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME, pack_task
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.settings import BadSetting
from cardhall_runtime.store import REDIS_ERRORS

_TIMEOUT = 2.0
_SENT_AT = "cardhall_sent_at"


class Backlog(Struct, frozen=True):
    oldest_sent_at: int | None = None  # None when the broker is away, and can't say


class Broker:
    """A task that can't be sent is dropped: the sweeper sends it again."""

    def __init__(self, url: str) -> None:
        try:
            self._redis = Batcher(redis_url_for(url), _TIMEOUT)
        except (ValueError, TypeError):
            raise BadSetting("CARDHALL_BROKER_URL: is not a URL that Redis accepts") from None
        self._is_failing = False

    async def send(self, task: BotTask) -> None:
        try:
            await self._redis.execute_command("LPUSH", QUEUE, _message_for(task))
            self._is_failing = False
        except REDIS_ERRORS as error:
            self._note_failure(error)

    async def backlog(self) -> Backlog | None:
        """None if no task waits for a worker."""
        try:
            oldest = await self._redis.execute_command("LINDEX", QUEUE, -1)
            return Backlog(json.loads(oldest)["headers"].get(_SENT_AT)) if oldest else None
        except Exception as error:  # what waits there may not be a task at all
            self._note_failure(error)
            return Backlog()

    async def close(self) -> None:
        await self._redis.close()

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            log.warning("the broker is away", error=type(error).__name__)
        self._is_failing = True


def redis_url_for(broker_url: str) -> str:
    """The workers' URL as the Redis client spells it."""
    place, mark, query = re.sub(r"^redis\+socket:", "unix:", broker_url).partition("?")
    query = re.sub(r"\bvirtual_host=", "db=", query)
    return (
        place + mark + re.sub(r"(?<=ssl_cert_reqs=)CERT_(\w+)", lambda how: how[1].lower(), query)
    )


def _message_for(task: BotTask) -> bytes:
    task_id = secrets.token_hex(16)
    call = msgspec.json.encode([[pack_task(task)], {}, {}])  # arguments, keywords, what follows
    message = {
        "body": base64.b64encode(call).decode(),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "headers": {
            "lang": "py",
            "task": TASK_NAME,
            "id": task_id,
            "argsrepr": "(hidden)",  # Celery would otherwise log the hand and the token
            _SENT_AT: now_ms(),
        },
        "properties": {
            "body_encoding": "base64",
            "correlation_id": task_id,
            "delivery_tag": task_id,
            "delivery_info": {"exchange": "", "routing_key": QUEUE},
        },
    }
    return msgspec.json.encode(message)
