"""The web service's Prometheus metrics."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector

from cardhall_runtime.overload import LAG_SECONDS, OVERLOADED

# The default registry has `cardhall_redis_up`, which would stay at 0 here and raise alerts.
REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
REGISTRY.register(LAG_SECONDS)
REGISTRY.register(OVERLOADED)

UP = Gauge("cardhall_web_up", "1 while this replica takes requests.", registry=REGISTRY)
CALLS = Counter(
    "cardhall_web_calls_total",
    "Calls passed on, by how they ended.",
    ["method", "code"],
    registry=REGISTRY,
)
STREAMS = Gauge(
    "cardhall_web_streams", "Streams open at this replica.", ["method"], registry=REGISTRY
)

# Finding a series by its labels costs more than counting in it.
calls_counter = cache(CALLS.labels)
