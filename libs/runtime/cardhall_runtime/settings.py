"""Settings, read from `CARDHALL_*` variables and checked at start."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from cardhall_runtime.environment import BadSetting as BadSetting
from cardhall_runtime.environment import Environment
from cardhall_runtime.logs import configure_logs, log
from cardhall_runtime.variables import PREFIX

DAY = 24 * 60 * 60

_REDIS_SCHEMES = ("redis", "rediss", "unix", "redis+cluster", "rediss+cluster")
_BROKER_SCHEMES = ("redis", "rediss", "redis+socket")
_SHORTEST_SECRET = 16
_DAYS_IN_REDIS = 30


def _url_with(schemes: tuple[str, ...]) -> AfterValidator:
    def check(url: SecretStr) -> SecretStr:
        if url.get_secret_value().partition("://")[0] not in schemes:
            raise ValueError(f"must begin with {' or '.join(f'{each}://' for each in schemes)}")
        return url

    return AfterValidator(check)


def _host_and_port(address: str) -> str:
    match = re.fullmatch(r"(\[[0-9a-fA-F:]+\]|[\w.-]+):(\d{1,5})", address)
    if not (address.startswith("unix:") or (match and int(match[2]) < 65536)):
        raise ValueError("must be HOST:PORT")
    return address


def _long_enough(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(rf"[!-~]{{{_SHORTEST_SECRET},}}", secret.get_secret_value()):
        raise ValueError(f"must be at least {_SHORTEST_SECRET} ASCII characters, with no spaces")
    return secret


Address = Annotated[str, AfterValidator(_host_and_port)]
Secret = Annotated[SecretStr, AfterValidator(_long_enough)]
RedisUrl = Annotated[SecretStr, _url_with(_REDIS_SCHEMES)]
BrokerUrl = Annotated[SecretStr, _url_with(_BROKER_SCHEMES)]
OverloadMs = Annotated[
    int,
    Field(
        ge=0,
        description="New tables are refused while a busy server keeps lagging by more than this, "
        "or its bots are behind; 0 never refuses them.",
    ),
]
OVERLOAD_MS = 100


class ProcessSettings(BaseSettings):
    """What every process has. Each field's description goes into the operator's manual."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The least severe logs to write."
    )
    metrics_address: Address | None = Field(
        None, description="Where to serve Prometheus metrics; nowhere if unset."
    )


class ServerSettings(ProcessSettings):
    """What the engine and the matchmaker both have."""

    # Whether only the platform's own processes, such as the web service, can call by Unix socket.
    has_private_socket: ClassVar[bool] = False

    listen: Address = Field("127.0.0.1:50051", description="Where to serve gRPC.")
    redis_url: RedisUrl = Field(description="The Redis that holds the state.")
    internal_secret: Secret = Field(description="Guards internal calls and signs bots' tokens.")
    behind_gateway: bool = Field(
        False, description="Believe the client address that the gateway puts in a header."
    )
    token_idle_days: float = Field(
        90, gt=0, le=36500, description="A token expires when unused for so long."
    )
    record_days: float | None = Field(
        None,
        gt=0,
        le=36500,
        description="How long an ended match and its record are kept. If unset, for good, or for "
        "30 days where there is no database.",
    )
    heartbeat_seconds: float = Field(
        10, ge=0.1, le=60, description="The time between a stream's heartbeats."
    )
    requests_per_second: float = Field(
        200, gt=0, description="A player's steady rate at one replica; bursts may be 5 times that."
    )
    streams_per_player: int = Field(32, gt=0, description="A player's streams at one replica.")

    @property
    def days_in_redis(self) -> float:
        """How long Redis keeps an ended match that no archive takes."""
        return self.record_days or _DAYS_IN_REDIS


Settings = TypeVar("Settings", bound=ProcessSettings)


def load_settings(kind: type[Settings]) -> Settings:
    """This process's settings. Whatever is doubtful about them goes in the log."""
    settings, warnings = read_settings(kind, os.environ)
    if warnings:
        configure_logs(settings.log_level)
    for warning in warnings:
        log.warning("a setting may be wrong", problem=warning)
    return settings


def read_settings(kind: type[Settings], variables: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings, and warnings about them. Raises BadSetting."""
    environment = Environment(variables)
    fields = {PREFIX + field.upper(): field for field in kind.model_fields}
    warnings = environment.review(fields)
    given = {field: environment.get(name) for name, field in fields.items() if name in environment}
    try:
        return kind.model_validate(given), warnings
    except ValidationError as error:
        problems = (
            f"{PREFIX}{str(each['loc'][0]).upper()}: "
            + (
                "must be set"
                if each["type"] == "missing"
                else each["msg"].removeprefix("Value error, ")
            )
            for each in error.errors()
        )
        raise BadSetting("; ".join(problems)) from None
