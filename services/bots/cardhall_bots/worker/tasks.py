"""The Celery task. Where the pool's processes aren't forked, each imports this for itself."""

from functools import cache
from typing import Any

from celery import Task, shared_task, signals
from celery.utils.log import get_multiprocessing_logger

from cardhall import Client
from cardhall_bots.worker.courier import Courier
from cardhall_bots.worker.settings import WorkerSettings
from cardhall_bots.worker.turns import take_turn
from cardhall_runtime.bot_tasks import TASK_NAME, unpack_task
from cardhall_runtime.logs import configure_logs
from cardhall_runtime.settings import load_settings
from cardhall_runtime.tuning import tune_process

_PATIENCE_SECONDS = 4  # long enough for an engine to restart


@shared_task(name=TASK_NAME, bind=True)
def bot_turn(self: "Task[Any, None]", packed: str) -> None:
    delivery = self.request.delivery_info or {}
    lost_before = bool(delivery.get("redelivered"))
    take_turn(unpack_task(packed), _engine(), _courier(), lost_before=lost_before)


@signals.worker_process_shutdown.connect
def _deliver_last_answers(**_: object) -> None:
    _courier().finish()


@signals.setup_logging.connect
def _log_as_json(**_: object) -> None:
    configure_logs(load_settings(WorkerSettings).log_level)
    if pool_log := get_multiprocessing_logger():
        pool_log.propagate = True  # or it reports a killed process in plain text


@cache
def _courier() -> Courier:
    """Only ever called in a process of the pool: threads don't outlive a fork."""
    courier = Courier()
    tune_process()  # gRPC's threads are started from the courier's, and so take after them
    return courier


@cache
def _engine() -> Client:
    """Only ever called in a process of the pool: a channel inherited across a fork can hang."""
    settings = load_settings(WorkerSettings)
    return Client(
        settings.engine_address,
        tls=settings.engine_tls,
        ca=settings.engine_ca,
        patience=_PATIENCE_SECONDS,
        channel_options={"grpc.lb_policy_name": "round_robin"},
    )
