"""What the engine and the bot workers agree on: the task, its queue and its one argument."""

import base64
from collections.abc import Container

from cardhall.v1.internal_pb2 import BotTask

TASK_NAME = "cardhall.bot_turn"
QUEUE = "bots"
LADDER = ("random", "easy", "medium", "hard")
ON_TIME_SECONDS = 1.0  # for a turn to wait for a worker

# The header that names what a task asks for. Every copy of a task has the same name.
NAME_HEADER = "cardhall_name"
# In the broker: each bot that a worker has, as LEVEL or GAME.LEVEL, scored by when it last said so.
INSTALLED_KEY = f"{QUEUE}:installed"
# Likewise, those that need no history. It is the longest part of a task.
WITHOUT_HISTORY_KEY = f"{QUEUE}:without_history"
THINKING_MS = 1200  # how long a `thinking_key` lasts: past one missed renewal


def thinking_key(name: str) -> str:
    """In the broker, for as long as a worker is busy with a slow task."""
    return f"{QUEUE}:thinking:{name}"


def bot_name(game_id: str, level: str, installed: Container[str]) -> str:
    """The bot that plays this level: the game's own comes before one that plays any game."""
    return own if (own := f"{game_id}.{level}") in installed else level


def pack_task(task: BotTask) -> str:
    return base64.b64encode(task.SerializeToString()).decode()


def unpack_task(packed: str) -> BotTask:
    return BotTask.FromString(base64.b64decode(packed))
