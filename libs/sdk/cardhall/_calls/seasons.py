"""Seasons, which add up the standings of several tournaments."""

from cardhall._link import Caller
from cardhall.v1 import seasons_pb2 as pb
from cardhall.v1.tournaments_pb2 import CsvFile


class SeasonCalls(Caller):
    async def create_season(self, name: str, *, best_nights: int = 0) -> pb.Season:
        """Make a season, as its owner. Each player's `best_nights` count, or all if that is 0."""
        request = pb.CreateSeasonRequest(name=name, best_nights=best_nights)
        return (await self._call(request, pb.CreateSeasonResponse)).season

    async def season(self, name: str) -> pb.GetSeasonResponse:
        """A season, with its `nights` and `standings`."""
        return await self._call(pb.GetSeasonRequest(name=name), pb.GetSeasonResponse)

    async def my_seasons(self) -> list[pb.Season]:
        """The seasons that the player organises or has played in, newest first."""
        return list((await self._call(pb.ListSeasonsRequest(), pb.ListSeasonsResponse)).seasons)

    async def season_csv(self, name: str) -> CsvFile:
        """A season's table, for a spreadsheet. Save its `content` as it is."""
        return (await self._call(pb.ExportSeasonRequest(name=name), pb.ExportSeasonResponse)).file

    async def update_season(
        self, name: str, *, new_name: str | None = None, best_nights: int | None = None
    ) -> pb.Season:
        """For an organiser: change what is given, and leave the rest."""
        request = pb.UpdateSeasonRequest(name=name, new_name=new_name, best_nights=best_nights)
        return (await self._call(request, pb.UpdateSeasonResponse)).season

    async def set_season_organiser(
        self, name: str, player: str, *, dismiss: bool = False
    ) -> pb.Season:
        """For the owner: let a player, by their name or id, add tournaments to the season."""
        request = pb.SetSeasonOrganiserRequest(name=name, player=player, dismiss=dismiss)
        return (await self._call(request, pb.SetSeasonOrganiserResponse)).season
