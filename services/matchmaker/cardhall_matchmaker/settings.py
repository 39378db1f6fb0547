"""The matchmaker's settings."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from cardhall_runtime.settings import OVERLOAD_MS, OverloadMs, Secret, ServerSettings

_HOST = r"([\w.%-]*|\[[0-9a-fA-F:]+\])(:\d{1,5})?"
_POSTGRESQL_URL = rf"postgres(ql)?://([^\s/?#@]*@)?{_HOST}(,{_HOST})*(/[^\s?#@]*)?(\?\w+=[^\s#]*)?"


def _web_url(url: str) -> str:
    if not re.fullmatch(r"/|https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?", url):
        raise ValueError("must be an address with no path, such as https://cards.example.org")
    return url.removesuffix("/") or url


def _database_url(url: SecretStr) -> SecretStr:
    # Checked here, since the driver's own complaint could quote part of the password.
    if not re.fullmatch(f"{_POSTGRESQL_URL}|sqlite:///.+", url.get_secret_value()):
        raise ValueError(
            "must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME, "
            "with any / ? # or @ in the password percent-encoded"
        )
    return url


class MatchmakerSettings(ServerSettings):
    engine_address: str = Field(
        min_length=1,
        description="The engine: a HOST:PORT, which may resolve to several, or any gRPC target.",
    )
    database_url: Annotated[SecretStr, AfterValidator(_database_url)] | None = Field(
        None,
        description="The database for the archive and tournaments: "
        "`postgresql://USER:PASSWORD@HOST/NAME` or `sqlite:///PATH`.",
    )
    admin_secret: Secret | None = Field(
        None, description="The token for `cardhall admin`; without one, admin calls are refused."
    )
    join_password: SecretStr | None = Field(
        None, description="What a new player must know; anyone may join if unset."
    )
    web_url: Annotated[str, AfterValidator(_web_url)] | None = Field(
        None,
        description="Where browsers play, for invite links; `/` means the port that gRPC is on.",
    )
    guests_per_hour: int = Field(600, gt=0, description="New guests for one address in an hour.")
    password_tries: int = Field(
        10,
        gt=0,
        description="Wrong passwords in five minutes for one player from one address; "
        "ten times as many for a player or an address alone.",
    )
    code_tries: int = Field(
        30, gt=0, description="Wrong invite codes that a player may try in five minutes."
    )
    reviews_per_hour: int = Field(30, gt=0, description="New reviews for one player in an hour.")
    overload_ms: OverloadMs = OVERLOAD_MS
    tables_per_player: int = Field(100, gt=0, description="A player's unfinished matches.")
    lobbies_per_player: int = Field(10, gt=0, description="The open lobbies that a player hosts.")
    lobby_minutes: float = Field(
        30,
        gt=0,
        le=36500 * 24 * 60,
        description="A lobby expires when unchanged, and unwatched by its host, for so long; "
        "a slow game's waits at least 7 days.",
    )
    ticket_seconds: float = Field(
        15, ge=0.3, le=3600, description="A ticket in the queue expires when unwatched for so long."
    )
