"""The games on offer, and the settings of a table."""

from collections.abc import AsyncGenerator, Mapping
from typing import Any, TypedDict

from cardhall._link import Caller
from cardhall._options import as_texts
from cardhall.v1 import games_pb2 as pb
from cardhall.v1.table_pb2 import TableSettings


class Settings(TypedDict, total=False):
    """The fields of `TableSettings`, as keyword arguments."""

    players: int
    options: Mapping[str, str | int | bool]
    turn_seconds: int | None
    bot_pause_ms: int | None
    listed: bool
    no_hints: bool
    watch_by_code: bool


def table_settings(game: str, settings: Settings) -> TableSettings:
    fields: dict[str, Any] = {**settings, "game": game}
    fields["options"] = as_texts(settings.get("options", {}))
    return TableSettings(**fields)


class GameCalls(Caller):
    async def games(self) -> AsyncGenerator[pb.Game]:
        """The games, with their options and verbs."""
        async for page in self._pages(pb.ListGamesRequest(), pb.ListGamesResponse):
            for game in page.games:
                yield game

    async def game(
        self, game: str, *, players: int = 0, options: Mapping[str, str | int | bool] | None = None
    ) -> pb.GetGameResponse:
        """One game, by its id or its name as people write it, and its rules page.

        Its `rules_in_play` describe a table with these players and options.
        """
        request = pb.GetGameRequest(game=game, players=players, options=as_texts(options or {}))
        return await self._call(request, pb.GetGameResponse)

    async def bot_levels(self, game: str = "") -> pb.ListBotLevelsResponse:
        """The server's bots, or only those that play one game, and which is the default."""
        return await self._call(pb.ListBotLevelsRequest(game=game), pb.ListBotLevelsResponse)
