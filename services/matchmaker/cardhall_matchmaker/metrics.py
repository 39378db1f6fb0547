"""The matchmaker's own Prometheus metrics. Each counts what this replica did."""

from prometheus_client import Counter, Histogram

GUESTS = Counter("cardhall_guests_total", "Guests made.")
MATCHES_SETTLED = Counter(
    "cardhall_matches_settled_total", "Ended matches entered in the lists.", ["game", "rated"]
)
QUEUE_WAIT_SECONDS = Histogram(
    "cardhall_queue_wait_seconds",
    "How long a ticket waited for its table.",
    ["game"],
    buckets=(0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 900),
)
