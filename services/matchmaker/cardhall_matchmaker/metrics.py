"""The matchmaker's own Prometheus metrics. Each gauge measures all replicas together."""

from prometheus_client import Counter, Gauge, Histogram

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
PLAYERS = Gauge("cardhall_players", "Accounts, with guests and banned players.")
QUEUE_DEPTH = Gauge(
    "cardhall_queue_depth", "Players waiting for a rated match.", ["game", "players"]
)
REDIS_MEMORY = Gauge("cardhall_redis_memory_bytes", "The memory that Redis uses.", ["node"])
REDIS_MAX_MEMORY = Gauge(
    "cardhall_redis_max_memory_bytes", "Redis's maxmemory; 0 for no limit.", ["node"]
)
DATABASE_UP = Gauge("cardhall_database_up", "1 while this replica can use the SQL database.")
MATCHES_ARCHIVED = Counter("cardhall_matches_archived_total", "Matches written to the database.")
ARCHIVE_BACKLOG = Gauge("cardhall_archive_backlog", "Ended matches that wait for the database.")
