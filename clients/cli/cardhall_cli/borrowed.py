"""What the terminal client takes from packages that it may not import, by entry point."""

from importlib.metadata import entry_points
from typing import Any


def service(name: str) -> Any:
    return entry_points(group="cardhall.services")[name].load()


def installed_games() -> list[str]:
    return sorted(entry_points(group="cardhall.games").names)
