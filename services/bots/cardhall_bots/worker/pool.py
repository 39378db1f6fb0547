"""The Celery app, and the process that runs its pool."""

import gc
import os
import signal
import sys
import warnings

from celery import Celery
from celery.apps.worker import Worker
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from celery.worker import WorkController, state

from cardhall_bots.worker import tasks
from cardhall_bots.worker.consumer import BotConsumer
from cardhall_bots.worker.metrics import serve_pool_metrics
from cardhall_bots.worker.settings import WorkerSettings
from cardhall_runtime.bot_tasks import QUEUE
from cardhall_runtime.tuning import schedule_as_batch

_STOP_SECONDS = 4
_BROKER_TIMEOUT_SECONDS = 3
_LONGEST_ENGINE_WAIT_SECONDS = 15


def make_app(settings: WorkerSettings) -> Celery:
    url = settings.broker_url.get_secret_value()
    app = Celery("cardhall", fixups=[], include=[tasks.__name__])
    app.conf.update(
        broker_url=url,
        broker_use_ssl=_broker_tls(url),
        broker_channel_error_retry=True,
        broker_transport_options={
            # The engine sends an unanswered turn again long before the broker would.
            "ack_emulation": False,
            "socket_timeout": _BROKER_TIMEOUT_SECONDS,
            "socket_connect_timeout": _BROKER_TIMEOUT_SECONDS,
            "health_check_interval": _BROKER_TIMEOUT_SECONDS,
        },
        accept_content=["json"],
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        task_acks_on_failure_or_timeout=False,
        # For a bot that neither stops when told nor uses the CPU, and so escapes `time_limit`.
        task_time_limit=settings.bot_think_seconds + _LONGEST_ENGINE_WAIT_SECONDS,
        worker_concurrency=settings.worker_processes or "auto",
        worker_consumer=f"{BotConsumer.__module__}:{BotConsumer.__name__}",
        worker_prefetch_multiplier=1,  # no turn waits behind a long search while a process is free
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_disable_rate_limits=True,
        worker_lost_wait=0.2,
        worker_proc_alive_timeout=60,
        worker_pool_start_method="spawn" if sys.platform == "darwin" else "fork",
    )
    return app


def _broker_tls(url: str) -> dict[str, str] | None:
    """Celery's `broker_use_ssl`: check the broker's certificate, unless the URL says otherwise."""
    unchecked = url.startswith("rediss:") and "ssl_cert_reqs" not in url
    return {"ssl_cert_reqs": "required"} if unchecked else None


def run_pool(settings: WorkerSettings) -> int:
    """Take turns until told to stop, and give the exit status."""
    # Celery warns root on every start, for fear of pickles, which are never accepted here.
    warnings.simplefilter("ignore", SecurityWarning)
    warnings.simplefilter("ignore", CPendingDeprecationWarning)  # nothing an operator can act on
    worker = _BotWorker(
        app=make_app(settings),
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    if settings.metrics_address:
        serve_pool_metrics(settings.metrics_address, worker.consumer.is_consuming)
    schedule_as_batch(os.getpid())  # the pool inherits this, and so never interrupts an engine
    gc.freeze()  # so that the pool's processes go on sharing these pages
    worker.start()
    return worker.exitcode or 0


class _BotWorker(Worker):
    consumer: BotConsumer

    def install_platform_tweaks(self, worker: WorkController) -> None:
        """In place of Celery's signal handlers, which wait without limit and print plain text."""
        signal.signal(signal.SIGTERM, _finish_turns_and_stop)
        signal.signal(signal.SIGINT, _finish_turns_and_stop)


def _finish_turns_and_stop(*_: object) -> None:
    state.should_stop = os.EX_OK  # type: ignore[assignment]
    signal.signal(signal.SIGALRM, lambda *_: os._exit(os.EX_OK))
    signal.alarm(_STOP_SECONDS)
