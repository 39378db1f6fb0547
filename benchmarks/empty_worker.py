"""The bot worker with a task that does nothing: the cost of Celery alone."""

import sys

from celery import signals

from cardhall_bots.worker.__main__ import main


@signals.worker_init.connect
def _do_nothing_but_count(**_: object) -> None:
    from cardhall_bots.worker import metrics, tasks

    tasks.unpack_task = lambda packed: None
    tasks.take_turn = lambda *_, **__: metrics.TURNS.labels("none", "none", "moved").inc()


sys.exit(main())
