"""The engine's settings."""

from pydantic import AnyHttpUrl, Field

from cardhall_runtime.settings import BrokerUrl, ServerSettings

DEFAULT_TURN_SECONDS = 60
LONGEST_TURN_SECONDS = 7 * 24 * 60 * 60
LONGEST_BOT_PAUSE_MS = 10_000


class EngineSettings(ServerSettings):
    broker_url: BrokerUrl = Field(description="The Redis that carries bots' tasks.")
    turn_seconds: int = Field(
        DEFAULT_TURN_SECONDS,
        ge=0,
        le=LONGEST_TURN_SECONDS,
        description="The time for a move where people play and the host sets none; 0 for no clock, "
        "except in rated matches, which then have 60.",
    )
    bot_pause_ms: int = Field(
        600, ge=0, le=LONGEST_BOT_PAUSE_MS, description="About how long bots wait to answer."
    )
    seat_seconds: float = Field(
        15, gt=0, le=3600, description="How long a new table waits before bots hold empty seats."
    )
    absent_seconds: float = Field(
        30,
        gt=0,
        le=3600,
        description="A player who keeps an unrated table waiting so long counts as absent: the "
        "host may give their seat to a bot, and a host who is disconnected is replaced.",
    )
    abandon_days: float = Field(
        7, gt=0, le=36500, description="A table ends when nobody has moved for so long."
    )
    gateway_health_url: AnyHttpUrl | None = Field(
        None, description="The gateway's health check. No clock runs out while it fails."
    )
    bot_levels: str = Field(
        "random,easy,medium,hard",
        pattern=r"^[a-z0-9_-]+(,[a-z0-9_-]+)*$",
        description="The bots that players may ask for, with commas between them.",
    )
