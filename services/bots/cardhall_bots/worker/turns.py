"""One bot's turn: think, and answer the engine like any client."""

import time
import traceback
from enum import StrEnum
from random import Random

from cardhall import CardhallError, Client, Unavailable
from cardhall.v1.cards_pb2 import Move
from cardhall.v1.internal_pb2 import BotTask
from cardhall_bots.catalog import choose_move, nearest_level, needs_history
from cardhall_bots.strategy import Effort
from cardhall_bots.worker.metrics import THINKING_SECONDS, TURNS, WAITING_SECONDS
from cardhall_runtime.logs import log
from cardhall_wire.bots import situation_from
from cardhall_wire.moves import move_to_wire

_ON_TIME_SECONDS = 1.0
_SMALLEST_SHARE = 0.05
_OLD_SECONDS = 3.0
_HOPELESS_SECONDS = 10.0
_ALREADY_ANSWERED = ("STALE_PROMPT", "SPENT_TOKEN")


class Outcome(StrEnum):
    MOVED = "moved"
    HINTED = "hinted"
    STALE = "stale"
    CRASHED = "crashed"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"


def effort_after(seconds_due: float) -> Effort:
    """A pool that is behind catches up by thinking less."""
    return Effort(max(_ON_TIME_SECONDS / max(seconds_due, _ON_TIME_SECONDS), _SMALLEST_SHARE))


def take_turn(task: BotTask, engine: Client, *, lost_before: bool) -> None:
    """`lost_before` says that a process has died while it had this task.

    Whatever goes wrong, there is no need to try again: the engine sends an unanswered turn anew.
    """
    due = task.due_time.seconds + task.due_time.nanos / 1e9
    seconds_due = max(time.time() - due, 0) if due else 0
    WAITING_SECONDS.observe(seconds_due)
    try:
        outcome = _answer(task, engine.with_token(task.token), seconds_due, lost_before)
    except CardhallError as error:
        if error.reason in _ALREADY_ANSWERED:
            outcome = Outcome.STALE
        else:
            outcome = Outcome.UNREACHABLE if isinstance(error, Unavailable) else Outcome.REFUSED
            # Never its sentence, which may name a hidden card.
            log.warning("the engine did not take an answer", reason=error.reason, **_about(task))
    TURNS.labels(task.update.table.settings.game, task.level, outcome).inc()


def _answer(task: BotTask, engine: Client, seconds_due: float, lost_before: bool) -> Outcome:
    table_id, prompt_id = task.update.table.id, task.update.prompt.id
    doubtful = task.resent or lost_before or seconds_due > _OLD_SECONDS
    # For a bot that hardly thinks, asking costs more than answering in vain.
    if doubtful and needs_history(task.level) and engine.view(table_id).prompt.id != prompt_id:
        return Outcome.STALE
    if lost_before and seconds_due > _HOPELESS_SECONDS:
        log.error("a bot keeps killing its process", **_about(task))
        move = None
    else:
        move = _think(task, effort_after(seconds_due))
    if not task.hint:
        engine.submit_move(table_id, move, prompt_id=prompt_id)  # None is the out-of-time move
    elif move is not None:
        engine.give_hint(table_id, move)
    if move is None:
        return Outcome.CRASHED
    return Outcome.HINTED if task.hint else Outcome.MOVED


def _think(task: BotTask, effort: Effort) -> Move | None:
    started = time.perf_counter()
    try:
        situation = situation_from(task)
        level = nearest_level(situation.game, task.level)
        move = move_to_wire(choose_move(situation, level, Random(), effort))
    except Exception as error:
        # Where it failed, but not the error's text, which may name a hidden card.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("a bot crashed", error=type(error).__name__, traceback=frames, **_about(task))
        return None
    THINKING_SECONDS.labels(task.level).observe(time.perf_counter() - started)
    return move


def _about(task: BotTask) -> dict[str, object]:
    table = task.update.table
    return {
        "table_id": table.id,
        "seat": task.update.seat,
        "game": table.settings.game,
        "bot": task.level,
    }
