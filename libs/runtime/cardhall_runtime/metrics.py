"""The Prometheus metrics that every gRPC service has."""

import os
from collections.abc import Iterator
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, Metric
from prometheus_client import start_http_server as _start_http_server
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from cardhall_runtime.settings import BadSetting

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

CALL_SECONDS = Histogram(
    "cardhall_call_seconds", "Time to answer a unary call.", ["method"], buckets=LATENCY_BUCKETS
)
REFUSALS = Counter("cardhall_refusals_total", "Requests refused, moves included.", ["reason"])
STREAMS = Gauge("cardhall_streams", "Streams open at this replica.", ["method"])
REDIS_UP = Gauge("cardhall_redis_up", "1 while this replica reaches Redis.")


class _Machine(Collector):
    """The services together can fill a machine while none fills a core. Only Linux reports it."""

    def collect(self) -> Iterator[Metric]:
        if (uptime := Path("/proc/uptime")).exists():
            idle_seconds = float(uptime.read_text().split()[1]) / (os.cpu_count() or 1)
            meaning = "Time that a core of this replica's machine has been idle, on average."
            yield CounterMetricFamily("cardhall_machine_idle_seconds_total", meaning, idle_seconds)


REGISTRY.register(_Machine())


def serve_metrics(address: str, registry: CollectorRegistry = REGISTRY) -> None:
    host, _, port = address.rpartition(":")
    try:
        _start_http_server(int(port), host.strip("[]"), registry)
    except (OSError, ValueError) as error:
        raise BadSetting(f"CARDHALL_METRICS_ADDRESS: can't listen on {address}: {error}") from None
