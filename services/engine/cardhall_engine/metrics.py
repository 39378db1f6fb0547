"""The engine's Prometheus metrics."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

from cardhall_engine.table.model import MovedBy
from cardhall_runtime.metrics import LATENCY_BUCKETS

MOVES = Counter("cardhall_moves_total", "Moves committed.", ["game", "by"])
MOVE_SECONDS = Histogram(
    "cardhall_move_seconds", "From a move's arrival to its commit.", buckets=LATENCY_BUCKETS
)
TABLES = Gauge("cardhall_tables", "Tables that have not ended, on the whole platform.")
OLDEST_BOT_TURN = Gauge(
    "cardhall_oldest_bot_turn_seconds",
    "How long the oldest bot turn has been due, where someone waits.",
)
BOT_QUEUE_DEPTH = Gauge(
    "cardhall_bot_queue_depth", "Tasks that wait for a worker, on the whole platform.", ["priority"]
)
BOT_TASKS = Counter("cardhall_bot_tasks_total", "Tasks sent to the bot pool.", ["kind"])
FORCED_BOT_MOVES = Counter(
    "cardhall_forced_bot_moves_total", "Bots' turns with one legal move that needed no task."
)

# Finding a series by its labels costs more than counting in it.
bot_tasks_counter = cache(BOT_TASKS.labels)


@cache
def moves_counter(game: str, by: MovedBy) -> Counter:
    return MOVES.labels(game, by.name.lower())
