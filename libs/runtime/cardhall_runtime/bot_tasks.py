"""What the engine and the bot workers agree on: the broker, the task and its one argument."""

import base64

from cardhall.v1.internal_pb2 import BotTask

TASK_NAME = "cardhall.bot_turn"
QUEUE = "bots"


def broker_tls(url: str) -> dict[str, str] | None:
    """Celery's `broker_use_ssl`: check the broker's certificate, unless the URL says otherwise."""
    unchecked = url.startswith("rediss:") and "ssl_cert_reqs" not in url
    return {"ssl_cert_reqs": "required"} if unchecked else None


def needs_history(level: str) -> bool:
    """The baselines never look back, and reading the log is the dearest part of a task."""
    return level not in ("random", "easy")


def pack_task(task: BotTask) -> str:
    return base64.b64encode(task.SerializeToString()).decode()


def unpack_task(packed: str) -> BotTask:
    return BotTask.FromString(base64.b64decode(packed))
