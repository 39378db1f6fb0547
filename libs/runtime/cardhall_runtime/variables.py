"""Every `CARDHALL_*` name that means something, and what any other name was meant to be."""

import re
from difflib import get_close_matches

PREFIX = "CARDHALL_"


def _prefixed(names: str) -> frozenset[str]:
    return frozenset(PREFIX + name for name in names.split())


# Services often share one environment, so each must know the names that the others read.
SERVER_SETTINGS = _prefixed("""
    ABANDON_DAYS ABSENT_SECONDS ADMIN_SECRET ALLOWED_ORIGINS ALSO_LISTEN API_ADDRESS BEHIND_GATEWAY
    BOT_LEVELS BOT_PAUSE_MS BOT_THINK_SECONDS BROKER_URL CODE_TRIES DATABASE_URL ENGINE_ADDRESS
    ENGINE_CA ENGINE_TLS GATEWAY_HEALTH_URL GUESTS_PER_HOUR HEARTBEAT_SECONDS INTERNAL_SECRET
    JOIN_PASSWORD LISTEN LOBBIES_PER_PLAYER LOBBY_MINUTES LOG_LEVEL METRICS_ADDRESS OVERLOAD_MS
    PASSWORD_TRIES RECORD_DAYS REDIS_URL REQUESTS_PER_SECOND REVIEWS_PER_HOUR SEAT_SECONDS
    STREAMS_PER_PLAYER TABLES_PER_PLAYER TICKET_SECONDS TOKEN_IDLE_DAYS TURN_SECONDS WEB_LISTEN
    WEB_URL WORKER_PROCESSES
""")
_COMPOSE_SETTINGS = _prefixed("""
    BOTS_MEMORY BROKER_PORT DATABASE_MEMORY ENGINE_MEMORY GATEWAY_MEMORY IPV6_SUBNET
    MATCHMAKER_MEMORY PORT REDIS_MAXMEMORY REDIS_MEMORY TLS_CERT TLS_KEY WEB_MEMORY
""")
_CLIENT_SETTINGS = _prefixed("CA COMPLETE DEBUG HOME INSTALL_REDIS LANGUAGE PROFILE SERVER TLS")
SECRETS_DIR = f"{PREFIX}SECRETS_DIR"
JOIN_PASSWORD = f"{PREFIX}JOIN_PASSWORD"

_SETTINGS = SERVER_SETTINGS | _COMPOSE_SETTINGS | {SECRETS_DIR}
# Kubernetes sets these for each service, and one may be called `cardhall` or `cardhall-redis`.
_INJECTED = re.compile(r"\w+_(SERVICE_(HOST|PORT\w*)|PORT_\d+_(TCP|UDP|SCTP)\w*)")
# About one wrong letter. Any looser, and an operator's own CARDHALL_ENGINE_CPUS would match.
_LIKENESS = 0.92
# A server is open without these, so any name that begins as they do is taken for them.
_BEGINNINGS = {
    f"{PREFIX}JOIN": JOIN_PASSWORD,
    f"{PREFIX}SECRETS": SECRETS_DIR,
    f"{PREFIX}TLS_": f"{PREFIX}TLS_CERT",
    f"{PREFIX}SSL_": f"{PREFIX}TLS_CERT",
}


def is_known(name: str) -> bool:
    return name in _SETTINGS or name in _CLIENT_SETTINGS


def is_injected(name: str, value: str) -> bool:
    # The value tells Kubernetes's CARDHALL_REDIS_PORT from a mistyped CARDHALL_BROKER_PORT.
    return bool(_INJECTED.fullmatch(name)) or (name.endswith("_PORT") and "://" in value)


def meant_by(name: str) -> str | None:
    """The setting that an unknown name is probably a mistake for."""
    name = re.sub(r"[\W_]+", "_", name.upper()).strip("_")
    close = get_close_matches(name, _SETTINGS, n=1, cutoff=_LIKENESS)
    begun = [setting for start, setting in _BEGINNINGS.items() if name.startswith(start)]
    return next(iter(close + begun), None)
