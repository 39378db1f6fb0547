"""The engine's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

from cardhall_runtime.metrics import LATENCY_BUCKETS

MOVES = Counter("cardhall_moves_total", "Moves committed.", ["game", "by"])
MOVE_SECONDS = Histogram(
    "cardhall_move_seconds", "From a move's arrival to its commit.", buckets=LATENCY_BUCKETS
)
TABLES = Gauge("cardhall_tables", "Tables that have not ended, on the whole platform.")
OLDEST_BOT_TURN = Gauge(
    "cardhall_oldest_bot_turn_seconds", "How long the oldest bot turn has been due, on any table."
)
BOT_TASKS = Counter("cardhall_bot_tasks_total", "Tasks sent to the bot pool.", ["kind"])
