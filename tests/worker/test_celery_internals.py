"""The private parts of Celery that the worker uses. A failure means that Celery has changed."""

import os
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

from celery.concurrency.asynpool import AsynPool

from cardhall_bots.worker.consumer import reset_process_watching


def test_celery_can_watch_a_process_again_only_after_our_reset():
    with Path(os.devnull).open() as sentinel:
        process = SimpleNamespace(_popen=SimpleNamespace(sentinel=sentinel.fileno()))
        pool, hub = Mock(_pool=[process]), Mock()
        AsynPool._track_child_process(pool, process, hub)
        AsynPool._untrack_child_process(pool, process, hub)

        AsynPool._track_child_process(pool, process, hub)
        assert hub.add_reader.call_args.args[0] is None, "Celery is mended: drop the reset"

        reset_process_watching(SimpleNamespace(_pool=pool))
        AsynPool._track_child_process(pool, process, hub)
        os.close(hub.add_reader.call_args.args[0])
