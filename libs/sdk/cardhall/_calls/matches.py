"""Starting a match against bots, and looking matches up."""

from collections.abc import AsyncGenerator
from typing import Unpack

from cardhall._calls.games import Settings, table_settings
from cardhall._link import Caller
from cardhall.v1 import matches_pb2 as pb
from cardhall.v1.table_pb2 import Reservation


class MatchCalls(Caller):
    async def play_bots(
        self, game: str, *, level: str = "", **settings: Unpack[Settings]
    ) -> Reservation:
        """Make a table with bots in the other seats. Pass the answer to `sit`."""
        request = pb.PlayBotsRequest(settings=table_settings(game, settings), bot_level=level)
        return (await self._call(request, pb.PlayBotsResponse)).reservation

    async def match(self, table_id: str) -> pb.Match:
        """A match. Its result and rating changes appear within moments of its end."""
        return (await self._call(pb.GetMatchRequest(table_id=table_id), pb.GetMatchResponse)).match

    def unfinished_matches(self, game: str = "") -> AsyncGenerator[pb.Match]:
        """The player's matches that have not ended, newest first."""
        return self._matches(pb.MATCH_FILTER_UNFINISHED, game)

    async def matches_by_turn(self, game: str = "") -> list[pb.Match]:
        """The unfinished matches, each with its `turn`. Those that await the player are first."""
        found = self._matches(pb.MATCH_FILTER_UNFINISHED, game, turns=True)
        return sorted([match async for match in found], key=lambda match: not match.turn.yours)

    def history(self, game: str = "", *, player_id: str = "") -> AsyncGenerator[pb.Match]:
        """The player's matches that have ended, or another player's public ones, newest first."""
        return self._matches(pb.MATCH_FILTER_HISTORY, game, player_id=player_id)

    async def player_page(self, player: str = "") -> pb.GetPlayerPageResponse:
        """Results and ratings by game: this player's, or those of another, by name or id."""
        return await self._call(pb.GetPlayerPageRequest(player=player), pb.GetPlayerPageResponse)

    async def opponents(
        self, game: str = "", *, player_id: str = ""
    ) -> AsyncGenerator[pb.Opponent]:
        """The player's record against each opponent, or another's, most often met first."""
        request = pb.ListOpponentsRequest(player_id=player_id, game=game)
        async for page in self._pages(request, pb.ListOpponentsResponse):
            for opponent in page.opponents:
                yield opponent

    def public_matches(self, game: str = "") -> AsyncGenerator[pb.Match]:
        """Anyone's public matches that have not ended, newest first."""
        return self._matches(pb.MATCH_FILTER_PUBLIC, game)

    async def leaderboard(self, game: str) -> AsyncGenerator[pb.Leader]:
        """A game's rated players, best first."""
        async for page in self._pages(pb.ListLeadersRequest(game=game), pb.ListLeadersResponse):
            for leader in page.leaders:
                yield leader

    async def _matches(
        self,
        which: pb.MatchFilter.ValueType,
        game: str,
        *,
        turns: bool = False,
        player_id: str = "",
    ) -> AsyncGenerator[pb.Match]:
        request = pb.ListMatchesRequest(filter=which, game=game, turns=turns, player_id=player_id)
        async for page in self._pages(request, pb.ListMatchesResponse):
            for match in page.matches:
                yield match
