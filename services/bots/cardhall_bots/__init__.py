"""Bots: their strategies, the Celery worker that runs them, and the arena."""

import os

# Bots run a process a core, so numpy's own threads would only compete. It reads these on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
