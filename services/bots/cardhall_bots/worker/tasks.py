"""The Celery tasks. Where the pool's processes aren't forked, each imports this for itself."""

import time
from functools import cache
from typing import Any

from celery import Task, shared_task, signals
from celery.utils.log import get_multiprocessing_logger
from celery.worker.request import Request

from cardhall import Client
from cardhall_bots.worker.reviews import review_move
from cardhall_bots.worker.sender import AnswerSender
from cardhall_bots.worker.settings import WorkerSettings
from cardhall_bots.worker.turns import give_up_turn, take_turn
from cardhall_runtime.bot_tasks import TASK_NAME, unpack_task
from cardhall_runtime.logs import configure_logs
from cardhall_runtime.review_tasks import REVIEW_TASK_NAME
from cardhall_runtime.settings import load_settings
from cardhall_runtime.tuning import tune_process

_RETRY_SECONDS = 4  # long enough for an engine to restart
_DEATHS_HEADER = "cardhall_deaths"
_MOST_DEATHS = 2  # the first may have another cause, such as the operator's kill


class _DeathCountingRequest(Request):
    """Notes in a task that its process died, as Celery puts it back in the queue.

    With `ack_emulation` off, nothing else tells the next process so.
    """

    def reject(self, requeue: bool = False) -> None:
        headers, now = self.message.headers, time.time()
        was_stuck = now - (self.time_start or now) > _settings().bot_think_seconds
        headers[_DEATHS_HEADER] = _MOST_DEATHS if was_stuck else headers.get(_DEATHS_HEADER, 0) + 1
        super().reject(requeue)


@shared_task(name=TASK_NAME, bind=True, base=Task, Request=_DeathCountingRequest)
def bot_turn(self: "Task[Any, None]", packed: str) -> None:
    task = unpack_task(packed)
    if self.request.get(_DEATHS_HEADER, 0) >= _MOST_DEATHS:
        give_up_turn(task, _engine(), _sender())
    else:
        take_turn(task, _engine(), _sender(), _settings().bot_think_seconds)


@shared_task(name=REVIEW_TASK_NAME, bind=True, base=Task)
def review(self: "Task[Any, None]", review_id: str, seat: int, index: int) -> None:
    pool: Any = self.app.pool
    with pool.acquire(block=True) as held, held.default_channel.conn_or_acquire() as broker:
        review_move(broker, review_id, seat, index, _settings().bot_think_seconds)


@signals.worker_process_shutdown.connect
def _deliver_last_answers(**_: object) -> None:
    _sender().flush()


@signals.setup_logging.connect
def _log_as_json(**_: object) -> None:
    configure_logs(_settings().log_level)
    if pool_log := get_multiprocessing_logger():
        pool_log.propagate = True  # or it reports a killed process in plain text


@cache
def _settings() -> WorkerSettings:
    return load_settings(WorkerSettings)


@cache
def _sender() -> AnswerSender:
    """Made in each process of the pool, since threads don't survive a fork."""
    tune_process()
    return AnswerSender()


@cache
def _engine() -> Client:
    """Made in each process of the pool, since a gRPC channel can hang after a fork."""
    settings = _settings()
    return Client(
        settings.engine_address,
        tls=settings.engine_tls,
        ca=settings.engine_ca,
        patience=_RETRY_SECONDS,
        channel_options={"grpc.lb_policy_name": "round_robin"},
    )
