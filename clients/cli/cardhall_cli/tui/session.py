"""The state that every page shares."""

import math
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

import cardhall
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall_cli.account import UserAccount
from cardhall_cli.mutes import Mutes
from cardhall_cli.tui.drawing.styles import Look, look_for
from cardhall_cli.tui.preferences import Preferences, preferences_file


class Session:
    def __init__(self, account: UserAccount, on_change: Callable[[], None]) -> None:
        """`on_change` is called when the connection or the preferences change."""
        self.account = account
        self.client = account.server.async_client(self._note_connection, math.inf)
        self.connected = True
        self.preferences = preferences_file().read() or Preferences()
        self.look: Look = look_for(self.preferences)
        self.mutes = Mutes(account)
        self.unfinished: set[str] = set()  # tables' ids, to print how to resume them
        self.parting_words: list[str] = []  # printed once the screen has closed
        self.failure: Exception | None = None  # raised once the screen has closed
        self._on_change = on_change
        self._games: dict[str, GetGameResponse] = {}

    async def game(self, name: str) -> GetGameResponse:
        if name not in self._games:
            self._games[name] = await self.client.game(name)
        return self._games[name]

    async def bot_levels(self, game_id: str) -> tuple[dict[str, str], str]:
        """The labels of the game's bots by level, and the default level."""
        with suppress(cardhall.CardhallError):  # an older server can't list them
            offer = await self.client.bot_levels(game_id)
            if offer.levels:
                labels = {level.name: level.label or level.name for level in offer.levels}
                return labels, offer.default_level
        return {name: name for name in ("random", "easy", "medium", "hard")}, "medium"

    def prefer(self, **changes: object) -> None:
        """Changes preferences. They hold for this run even if they can't be saved."""
        self.preferences = replace(self.preferences, **changes)
        self.look = look_for(self.preferences)
        self._on_change()
        preferences_file().update(Preferences(), lambda saved: replace(saved, **changes))

    def _note_connection(self, connected: bool) -> None:
        self.connected = connected
        self._on_change()
