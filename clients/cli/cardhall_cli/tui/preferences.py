"""What the player has chosen for the screen. One file serves for every server."""

import msgspec

from cardhall_cli.saved import SavedFile

PACES = {"slow": 1.6, "steady": 0.8, "quick": 0.35, "instant": 0.0}  # seconds for each move
THEMES = ("terminal", "dark", "light")
SYMBOLS = ("auto", "unicode", "ascii")


class Preferences(msgspec.Struct, frozen=True):
    pace: str = "steady"
    order: str = "game"  # the name of one of the game's orders; any other means its first
    theme: str = "terminal"
    symbols: str = "auto"
    four_colours: bool = False
    auto_decline: bool = True

    def __post_init__(self) -> None:
        allowed = {"pace": tuple(PACES), "theme": THEMES, "symbols": SYMBOLS}
        for name, values in allowed.items():
            if getattr(self, name) not in values:
                raise ValueError(f"{name} must be one of {', '.join(values)}")


def preferences_file() -> SavedFile[Preferences]:
    return SavedFile(Preferences, "preferences")
