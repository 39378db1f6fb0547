"""`cardhall check-settings`: what a start would say of the settings, with nothing started."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

import typer

from cardhall_bots.catalog import missing_levels
from cardhall_bots.worker.settings import WorkerSettings
from cardhall_engine.settings import EngineSettings
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.settings import BadSetting, ProcessSettings, ServerSettings, read_settings
from cardhall_runtime.store import Store
from cardhall_web.settings import WebSettings


class ServiceName(StrEnum):
    ENGINE = "engine"
    MATCHMAKER = "matchmaker"
    BOTS = "bots"
    WEB = "web"


_SETTINGS: Mapping[ServiceName, type[ProcessSettings]] = {
    ServiceName.ENGINE: EngineSettings,
    ServiceName.MATCHMAKER: MatchmakerSettings,
    ServiceName.BOTS: WorkerSettings,
    ServiceName.WEB: WebSettings,
}
# The local platform supplies these itself, whatever the user has set.
_LOCAL_ADDRESSES = {
    "CARDHALL_API_ADDRESS": "unix:/hall.sock",
    "CARDHALL_BROKER_URL": "redis+socket:///broker.sock",
    "CARDHALL_DATABASE_URL": "sqlite:///archive.sqlite",
    "CARDHALL_ENGINE_ADDRESS": "unix:/hall.sock",
    "CARDHALL_LISTEN": "unix:/hall.sock",
    "CARDHALL_REDIS_URL": "unix:///redis.sock",
    "CARDHALL_INTERNAL_SECRET": "made-at-the-first-start",
}

app = typer.Typer(add_completion=False)


@dataclass
class Findings:
    warnings: list[str]
    who_may_join: str = ""

    def show(self) -> None:
        for warning in self.warnings:
            typer.echo(f"warning: {warning}", err=True)
        if self.who_may_join:
            typer.echo(self.who_may_join, err=True)


@app.command(epilog="Examples:\n\ncardhall check-settings\n\ncardhall check-settings matchmaker")
def check_settings(
    service: Annotated[
        ServiceName | None,
        typer.Argument(help="A service that runs by itself.", show_default="the local platform"),
    ] = None,
) -> None:
    """Check a server's CARDHALL_* settings, and start nothing.

    For a server under docker compose, run deploy/check.sh.
    """
    try:
        findings = check(os.environ, service) if service else check_local()
    except BadSetting as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    findings.show()
    typer.echo("The settings are valid.", err=True)


def check(variables: Mapping[str, str], *services: ServiceName) -> Findings:
    """Raises BadSetting."""
    findings = Findings([])
    for service in services:
        settings, warnings = read_settings(_SETTINGS[service], variables)
        findings.warnings += [each for each in warnings if each not in findings.warnings]
        if isinstance(settings, ServerSettings):
            Store(settings.redis_url.get_secret_value())  # reads the URL, and doesn't connect
        if isinstance(settings, EngineSettings):
            # Only a warning, since workers on other hosts may have other plug-ins.
            findings.warnings += [
                f"CARDHALL_BOT_LEVELS: no bot called {level!r} is installed here"
                for level in missing_levels(settings.bot_levels.split(","))
            ]
        if isinstance(settings, MatchmakerSettings):
            findings.who_may_join = (
                "New players need the join password."
                if settings.join_password
                else "Anyone who can connect may join: CARDHALL_JOIN_PASSWORD is not set."
            )
    return findings


def check_local() -> Findings:
    findings = check({**os.environ, **_LOCAL_ADDRESSES}, *ServiceName)
    if os.environ.get("CARDHALL_TLS_CERT"):
        findings.warnings.append("CARDHALL_TLS_CERT: is only for compose; `serve` has no TLS")
    if os.environ.get("CARDHALL_ADMIN_SECRET"):
        findings.warnings.append(
            "CARDHALL_ADMIN_SECRET: the variable is in force, not platform/admin-secret"
        )
    return findings
