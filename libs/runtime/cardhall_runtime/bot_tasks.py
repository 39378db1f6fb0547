"""What the engine and the bot workers agree on: the task, its queue and its one argument."""

import base64

from cardhall.v1.internal_pb2 import BotTask

TASK_NAME = "cardhall.bot_turn"
QUEUE = "bots"


def needs_history(level: str) -> bool:
    """The baselines never look back, and reading the log is the dearest part of a task."""
    return level not in ("random", "easy")


def pack_task(task: BotTask) -> str:
    return base64.b64encode(task.SerializeToString()).decode()


def unpack_task(packed: str) -> BotTask:
    return BotTask.FromString(base64.b64decode(packed))
