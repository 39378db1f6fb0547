"""Loads code from the packages that the terminal client may not import, such as the rules."""

from importlib.metadata import entry_points
from typing import Any


def load_service(name: str) -> Any:
    return entry_points(group="cardhall.services")[name].load()


def installed_games() -> list[str]:
    return sorted(entry_points(group="cardhall.games").names)
