"""A worker's Prometheus metrics, summed over its pool."""

from collections.abc import Callable, Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from cardhall_runtime.metrics import LATENCY_BUCKETS, serve_metrics

_PREFIX = "cardhall_worker_"

TURNS = Counter(
    "cardhall_worker_turns_total", "Tasks done, by outcome.", ["game", "level", "outcome"]
)
REVIEWED_MOVES = Counter(
    "cardhall_worker_reviewed_moves_total", "Moves looked at for reviews, by outcome.", ["outcome"]
)
THINKING_SECONDS = Histogram(
    "cardhall_worker_thinking_seconds", "Time to choose a move.", ["level"], buckets=LATENCY_BUCKETS
)
WAITING_SECONDS = Histogram(
    "cardhall_worker_waiting_seconds",
    "Time from a turn's being due to its start.",
    buckets=LATENCY_BUCKETS,
)

# Finding a series by its labels costs more than counting in it.
turns_counter = cache(TURNS.labels)
thinking_timer = cache(THINKING_SECONDS.labels)


def serve_pool_metrics(address: str, is_consuming: Callable[[], bool]) -> None:
    registry = CollectorRegistry()
    registry.register(_Pool(is_consuming))
    serve_metrics(address, registry)


class _Pool(Collector):
    def __init__(self, is_consuming: Callable[[], bool]) -> None:
        self._is_consuming = is_consuming
        self._files: Collector = MultiProcessCollector(None)  # type: ignore[no-untyped-call]

    def collect(self) -> Iterator[Metric]:
        # The files also hold the gRPC services' metrics, which mean nothing here.
        yield from (each for each in self._files.collect() if each.name.startswith(_PREFIX))
        meaning = "1 while this worker is taking tasks from the broker."
        yield GaugeMetricFamily("cardhall_redis_up", meaning, self._is_consuming())
