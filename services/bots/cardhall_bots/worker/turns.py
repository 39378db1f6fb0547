"""One bot's turn: think, and answer the engine like any client."""

import time
import traceback
from enum import StrEnum
from functools import cache
from random import Random

from cardhall import CardhallError, Client, Unavailable
from cardhall.v1.cards_pb2 import Move
from cardhall.v1.internal_pb2 import BotTask
from cardhall_bots.catalog import choose_move, nearest_level, needs_history, strategy_for
from cardhall_bots.strategy import Effort
from cardhall_bots.worker.metrics import WAITING_SECONDS, thinking_timer, turns_counter
from cardhall_bots.worker.sender import AnswerSender
from cardhall_bots.worker.time_limit import ThoughtTooLong, time_limit
from cardhall_runtime.logs import log
from cardhall_wire.bots import situation_from
from cardhall_wire.moves import move_to_wire

_ON_TIME_SECONDS = 1.0
_SMALLEST_SHARE = 0.05
_STALE_AFTER_SECONDS = 3.0
_ALREADY_ANSWERED = ("STALE_PROMPT", "SPENT_TOKEN")


class TurnResult(StrEnum):
    MOVED = "moved"
    HINTED = "hinted"
    STALE = "stale"
    CRASHED = "crashed"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"


def effort_after(seconds_due: float) -> Effort:
    """A pool that is behind catches up by thinking less."""
    return Effort(max(_ON_TIME_SECONDS / max(seconds_due, _ON_TIME_SECONDS), _SMALLEST_SHARE))


def take_turn(task: BotTask, engine: Client, sender: AnswerSender, think_seconds: float) -> None:
    """Whatever goes wrong, there is no need to try again: the engine sends the turn anew."""
    due = task.due_time.seconds + task.due_time.nanos / 1e9
    seconds_due = max(time.time() - due, 0) if due else 0
    WAITING_SECONDS.observe(seconds_due)
    engine = engine.with_token(task.token)
    may_be_stale = task.resent or seconds_due > _STALE_AFTER_SECONDS
    # For the simplest bots, this check would cost more than an answer that comes too late.
    if may_be_stale and needs_history(task.level) and (outcome := _check_still_asked(task, engine)):
        _count(task, outcome)
        return
    move = _think(task, effort_after(seconds_due), think_seconds)
    sender.send(lambda: _count(task, _answer(task, engine, move)))


def give_up_turn(task: BotTask, engine: Client, sender: AnswerSender) -> None:
    """Ask for the out-of-time move, without running the bot."""
    log.error("a bot keeps killing its process", **_log_fields(task))
    sender.send(lambda: _count(task, _answer(task, engine.with_token(task.token), None)))
    sender.flush()  # the next turn may kill this process too


def _check_still_asked(task: BotTask, engine: Client) -> TurnResult | None:
    try:
        prompt = engine.view(task.update.table.id).prompt
    except CardhallError as error:
        return _outcome_of(error, task)
    return TurnResult.STALE if prompt.id != task.update.prompt.id else None


def _answer(task: BotTask, engine: Client, move: Move | None) -> TurnResult:
    table_id, prompt_id = task.update.table.id, task.update.prompt.id
    try:
        if not task.hint:
            engine.submit_move(table_id, move, prompt_id=prompt_id)  # None is the out-of-time move
        elif move is not None:
            engine.give_hint(table_id, move)
    except CardhallError as error:
        return _outcome_of(error, task)
    if move is None:
        return TurnResult.CRASHED
    return TurnResult.HINTED if task.hint else TurnResult.MOVED


def _outcome_of(error: CardhallError, task: BotTask) -> TurnResult:
    if error.reason in _ALREADY_ANSWERED:
        return TurnResult.STALE
    # The error's message may name a hidden card, so only its reason is logged.
    log.warning("the engine did not take an answer", reason=error.reason, **_log_fields(task))
    return TurnResult.UNREACHABLE if isinstance(error, Unavailable) else TurnResult.REFUSED


def _count(task: BotTask, outcome: TurnResult) -> None:
    turns_counter(task.update.table.settings.game, task.level, outcome).inc()


def _think(task: BotTask, effort: Effort, seconds: float) -> Move | None:
    started = time.perf_counter()
    try:
        situation = situation_from(task)
        level = _level_to_play(situation.game, task.level)
        strategy_for(situation.game, level)  # importing a bot is not thinking
        with time_limit(seconds):
            move = move_to_wire(choose_move(situation, level, _rng(), effort))
    except (Exception, ThoughtTooLong) as error:
        # Where it failed, but not the error's text, which may name a hidden card.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error(
            "a bot crashed", error=type(error).__name__, traceback=frames, **_log_fields(task)
        )
        return None
    thinking_timer(task.level).observe(time.perf_counter() - started)
    return move


@cache
def _level_to_play(game_id: str, wanted: str) -> str:
    level = nearest_level(game_id, wanted)
    if level != wanted:
        log.warning("a bot is not installed on this worker", game=game_id, bot=wanted, plays=level)
    return level


@cache
def _rng() -> Random:
    """Made on first use, so that each process of the pool has its own."""
    return Random()


def _log_fields(task: BotTask) -> dict[str, object]:
    table = task.update.table
    return {
        "table_id": table.id,
        "seat": task.update.seat,
        "game": table.settings.game,
        "bot": task.level,
    }
