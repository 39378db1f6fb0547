"""For tests that something is freed at once: servers seldom collect old garbage."""

import gc
from contextlib import contextmanager


@contextmanager
def no_collections():
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
