import os
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from cardhall_bots.worker.settings import WorkerSettings
from cardhall_runtime.settings import BadSetting, load_settings


def main() -> int:
    settings = load_settings(WorkerSettings)
    with ExitStack() as stack:
        if settings.metrics_address:
            # The pool's processes count in files. prometheus_client reads this as it is imported.
            folder = stack.enter_context(TemporaryDirectory(prefix="cardhall-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        from cardhall_bots.worker.pool import run_pool

        return run_pool(settings)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BadSetting as error:
        print(error, file=sys.stderr)
        sys.exit(2)
