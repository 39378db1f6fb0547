"""One bot's turn: think, and answer the engine like any client."""

import time
import traceback
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from random import Random
from typing import TypeVar

from cardhall import CardhallError, Client, Unavailable
from cardhall.v1.cards_pb2 import Move
from cardhall.v1.internal_pb2 import BotTask
from cardhall.v1.play_pb2 import HintedMove
from cardhall_bots.catalog import LADDER, choose_move, nearest_level, needs_history, strategy_for
from cardhall_bots.evaluation.lookup import evaluator_for
from cardhall_bots.hints import hint
from cardhall_bots.strategy import Effort
from cardhall_bots.worker.metrics import WAITING_SECONDS, thinking_timer, turns_counter
from cardhall_bots.worker.sender import AnswerSender
from cardhall_bots.worker.time_limit import ThoughtTooLong, time_limit
from cardhall_runtime.bot_tasks import ON_TIME_SECONDS
from cardhall_runtime.logs import log
from cardhall_text.languages import best_language
from cardhall_wire.bots import situation_from
from cardhall_wire.moves import move_to_wire

_SMALLEST_SHARE = 0.05
_STALE_AFTER_SECONDS = 3.0
_QUICKER_THAN_A_CHECK = ("random", "easy")  # of whether the turn is still wanted
_ALREADY_ANSWERED = ("STALE_PROMPT", "SPENT_TOKEN")

_Answer = TypeVar("_Answer")


class TurnResult(StrEnum):
    MOVED = "moved"
    HINTED = "hinted"
    STALE = "stale"
    CRASHED = "crashed"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"


def effort_after(seconds_due: float) -> Effort:
    """A pool that is behind catches up by thinking less."""
    return Effort(max(ON_TIME_SECONDS / max(seconds_due, ON_TIME_SECONDS), _SMALLEST_SHARE))


def take_turn(task: BotTask, engine: Client, sender: AnswerSender, think_seconds: float) -> None:
    """Whatever goes wrong, there is no need to try again: the engine sends the turn anew."""
    due = task.due_time.seconds + task.due_time.nanos / 1e9
    seconds_due = max(time.time() - due, 0) if due else 0
    WAITING_SECONDS.observe(seconds_due)
    engine = engine.with_token(task.token)
    may_be_stale = task.resent or seconds_due > _STALE_AFTER_SECONDS
    is_worth_checking = may_be_stale and task.level not in _QUICKER_THAN_A_CHECK
    if is_worth_checking and (outcome := _check_still_asked(task, engine)):
        _count(task, outcome)
        return
    effort = effort_after(seconds_due)
    # If the evaluator fails, the bot's bare move is still a hint.
    hinted = _think(_hint, task, effort, think_seconds) if task.hint else None
    move = hinted[0].move if hinted else _think(_move, task, effort, think_seconds)
    sender.send(lambda: _count(task, _answer(task, engine, move, hinted or ())))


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


def _answer(
    task: BotTask, engine: Client, move: Move | None, hinted: Sequence[HintedMove] = ()
) -> TurnResult:
    table_id, prompt_id = task.update.table.id, task.update.prompt.id
    try:
        if not task.hint:
            engine.submit_move(table_id, move, prompt_id=prompt_id)  # None is the out-of-time move
        elif move is not None:
            engine.give_hint(table_id, move, hinted)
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


def _think(
    thought: Callable[[BotTask, Effort, float], _Answer],
    task: BotTask,
    effort: Effort,
    seconds: float,
) -> _Answer | None:
    started = time.perf_counter()
    try:
        answer = thought(task, effort, seconds)
    except (Exception, ThoughtTooLong) as error:
        # Where it failed, but not the error's text, which may name a hidden card.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error(
            "a bot crashed", error=type(error).__name__, traceback=frames, **_log_fields(task)
        )
        return None
    thinking_timer(task.level).observe(time.perf_counter() - started)
    return answer


def _move(task: BotTask, effort: Effort, seconds: float) -> Move:
    situation = situation_from(task)
    level = _level_to_play(situation.game, task.level, without_history=task.without_history)
    strategy_for(situation.game, level)  # importing a bot is not thinking
    with time_limit(seconds):
        return move_to_wire(choose_move(situation, level, _rng(), effort))


def _hint(task: BotTask, effort: Effort, seconds: float) -> list[HintedMove]:
    situation, language = situation_from(task), best_language(task.language)
    evaluator_for(situation.game)  # importing it is not thinking
    with time_limit(seconds):
        moves = hint(situation, _rng(), effort)
    names = [occupant.name for occupant in task.update.table.occupants]
    return [
        HintedMove(
            move=move_to_wire(each.move),
            reason=language.say(each.reason, names),
            outlook=language.say(each.outlook),
            win_chance=each.chance,
        )
        for each in moves
    ]


@cache
def _level_to_play(game_id: str, wanted: str, *, without_history: bool) -> str:
    level = nearest_level(game_id, wanted)
    if without_history and needs_history(game_id, level):  # another worker's bot needs none
        level = next(each for each in reversed(LADDER) if not needs_history(game_id, each))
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
