"""One piece of a review: judge a move, and leave the result in the broker for an engine."""

import traceback
from functools import lru_cache
from random import Random
from typing import Any

from cardhall.v1.internal_pb2 import Judgement
from cardhall.v1.record_pb2 import Record
from cardhall_bots.evaluation.lookup import evaluator_for
from cardhall_bots.review.decisions import Decision, decisions_in
from cardhall_bots.review.judging import judge
from cardhall_bots.review.wording import judgement_of
from cardhall_bots.strategy import Effort
from cardhall_bots.worker.metrics import REVIEWED_MOVES
from cardhall_bots.worker.time_limit import ThoughtTooLong, time_limit
from cardhall_runtime.bot_tasks import THINKING_MS, thinking_key
from cardhall_runtime.logs import log
from cardhall_runtime.review_tasks import KEEP_SECONDS, RECORD_FIELD, name_of_task, review_key

_MOST_TRIES = 3  # a move that has killed so many processes is given up
_CACHED_REVIEWS = 8


def review_move(broker: Any, review_id: str, seat: int, index: int, think_seconds: float) -> None:
    """The engine sends a move until its result is there, so a copy may find nothing to do."""
    key = review_key(review_id)
    record, result = broker.hmget(key, RECORD_FIELD, index)
    if record is None or result is not None:
        return
    # The consumer renews this mark, so it lapses soon after a worker dies.
    if not broker.set(thinking_key(name_of_task(review_id, index)), 1, nx=True, px=THINKING_MS):
        return
    tries, _ = broker.pipeline().hincrby(key, f"tries {index}").expire(key, KEEP_SECONDS).execute()
    if tries > _MOST_TRIES:
        log.error("a review keeps killing its process", review=review_id, move=index)
        judgement = Judgement(failed=True)
    else:
        judgement = _judge(Record.FromString(record), seat, index, think_seconds)
    result = judgement.SerializeToString()
    broker.pipeline().hsetnx(key, index, result).expire(key, KEEP_SECONDS).execute()
    REVIEWED_MOVES.labels("failed" if judgement.failed else "judged").inc()


def _judge(record: Record, seat: int, index: int, seconds: float) -> Judgement:
    try:
        decision = _decisions(record.SerializeToString(deterministic=True), seat).get(index)
        if decision is None:
            return Judgement()
        evaluator_for(record.game)  # importing it is not thinking
        with time_limit(seconds):
            verdict = judge(decision.situation, decision.move, Random(decision.step), Effort())
        return judgement_of(decision, verdict)
    except (Exception, ThoughtTooLong) as error:
        log.error(
            "a move could not be reviewed",
            error=type(error).__name__,
            traceback="".join(traceback.format_tb(error.__traceback__)),
            table_id=record.table,
            game=record.game,
            move=index,
        )
        return Judgement(failed=True)


@lru_cache(maxsize=_CACHED_REVIEWS)
def _decisions(record: bytes, seat: int) -> dict[int, Decision]:
    return {each.index: each for each in decisions_in(Record.FromString(record), seat)}
