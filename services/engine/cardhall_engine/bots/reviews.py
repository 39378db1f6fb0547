"""Keeps the workers supplied with a review's moves, and gathers what they make of them."""

from cardhall.v1.internal_pb2 import Judgement, ReviewPlan, StoredReview
from cardhall.v1.record_pb2 import Record
from cardhall.v1.reviews_pb2 import Review
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, Occupant
from cardhall_engine.api.records import record_of
from cardhall_engine.bots.broker import Broker, Priority, Task
from cardhall_engine.reasons import Reason
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.storage.tables import TableStore
from cardhall_runtime.review_tasks import (
    KEEP_SECONDS,
    RECORD_FIELD,
    REVIEW_TASK_NAME,
    name_of_task,
    review_key,
)

MOST_MOVES = 2000

_QUEUED_AT_ONCE = 32
_PLAN_FIELD = "plan"
_KEEP_FINISHED_SECONDS = 30  # for a matchmaker whose reply was lost


class Reviews:
    """The broker may lose a task or the whole review, so each call makes up for what is missing."""

    def __init__(self, broker: Broker, sessions: SessionRegistry, storage: TableStore) -> None:
        self._broker = broker
        self._run = broker.redis.execute_command
        self._sessions = sessions
        self._storage = storage

    async def advance(self, table_id: str, player_id: str) -> StoredReview:
        review_id = f"{table_id}.{player_id}"
        key = review_key(review_id)
        if stored_plan := await self._run("HGET", key, _PLAN_FIELD):
            plan = ReviewPlan.FromString(stored_plan)
        else:
            plan = await self._start(key, table_id, player_id)
        review, fields = plan.review, set(await self._run("HKEYS", key))
        waiting = [index for index in plan.indexes if b"%d" % index not in fields]
        review.done = review.total - len(waiting)
        for index in waiting[:_QUEUED_AT_ONCE]:
            arguments = [review_id, review.seat, index]
            task = Task(REVIEW_TASK_NAME, arguments, name_of_task(review_id, index))
            await self._broker.enqueue(task, [player_id], Priority.REVIEW)
        return StoredReview(review=review) if waiting else await self._gather(key, plan)

    async def _start(self, key: str, table_id: str, player_id: str) -> ReviewPlan:
        table = await self._sessions.current(table_id)
        if (seat := table.seat_of(player_id)) is None:
            raise Reason.NOT_SEATED("you did not play in this match, so it has no move of yours")
        if not table.has_ended:
            raise Reason.NOT_ENDED("this match is not over: ask for its review when it is")
        record = await record_of(table, self._storage)
        plan = plan_review(record, seat)
        fields = {_PLAN_FIELD: plan, RECORD_FIELD: _for_replaying(record)}
        pairs = [part for name, each in fields.items() for part in (name, each.SerializeToString())]
        await self._run("HSET", key, *pairs)
        await self._run("EXPIRE", key, KEEP_SECONDS)
        return plan

    async def _gather(self, key: str, plan: ReviewPlan) -> StoredReview:
        _, *results = await self._run("HMGET", key, _PLAN_FIELD, *plan.indexes)
        if None in results:
            return StoredReview(review=plan.review)
        await self._run("EXPIRE", key, _KEEP_FINISHED_SECONDS, "LT")
        judgements = [Judgement.FromString(result) for result in results]
        plan.review.ready = True
        plan.review.unjudged = sum(each.failed for each in judgements)
        with_a_choice = [each for each in judgements if each.HasField("move")]
        return StoredReview(review=plan.review, judgements=with_a_choice)


def plan_review(record: Record, seat: int) -> ReviewPlan:
    by_others = {mark.move for mark in record.marks}
    indexes = [
        index
        for index, line in enumerate(record.moves)
        if line.startswith(f"{seat} ") and index not in by_others
    ]
    if len(indexes) > MOST_MOVES:
        raise Reason.TOO_LONG_TO_REVIEW(
            "you made {count} moves in this match, and a review covers at most {most}",
            count=len(indexes),
            most=MOST_MOVES,
        )
    review = Review(table_id=record.table, game=record.game, seat=seat, total=len(indexes))
    if record.status == TABLE_STATUS_FINISHED:
        places = list(record.result.places)
        review.outcome = (places[seat] == 1) / places.count(1)
    return ReviewPlan(review=review, indexes=indexes)


def _for_replaying(record: Record) -> Record:
    """Without the players' names, or the shuffles, which the seed gives again."""
    short = Record()
    short.CopyFrom(record)
    short.ClearField("shuffles")
    for occupant in short.occupants:
        occupant.CopyFrom(Occupant())
    return short
