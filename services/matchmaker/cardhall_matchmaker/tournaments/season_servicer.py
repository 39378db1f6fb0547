"""SeasonService."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from cardhall.v1 import seasons_pb2 as pb
from cardhall_matchmaker.storage.retries import RetriableRequest, hash_request
from cardhall_matchmaker.tournaments import organisers, seasons
from cardhall_matchmaker.tournaments.players import catch_up, following_account
from cardhall_matchmaker.tournaments.rows import Season, Tournament
from cardhall_matchmaker.tournaments.season_messages import (
    describe_season,
    season_table,
    seasons_of,
)
from cardhall_matchmaker.tournaments.spreadsheets import season_file
from cardhall_matchmaker.tournaments.store import TournamentStore, lock_tournaments
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call


@dataclass(frozen=True)
class SeasonServicer:
    auth: Authenticator
    store: TournamentStore

    async def create_season(
        self, request: pb.CreateSeasonRequest, call: Call
    ) -> pb.CreateSeasonResponse:
        me = await self.auth.player(call)
        async with following_account(self.store, me) as owner:

            def create(session: Session) -> Season:
                return seasons.create_season(session, owner, request.name, request.best_nights)

            return pb.CreateSeasonResponse(season=await self._change(me, request, create))

    async def get_season(self, request: pb.GetSeasonRequest, call: Call) -> pb.GetSeasonResponse:
        return await self._table(await self.auth.player(call), request.name)

    async def list_seasons(self, _: pb.ListSeasonsRequest, call: Call) -> pb.ListSeasonsResponse:
        me = await self.auth.player(call)
        listed = await self.store.read(lambda session: seasons_of(session, me))
        return pb.ListSeasonsResponse(seasons=listed)

    async def update_season(
        self, request: pb.UpdateSeasonRequest, call: Call
    ) -> pb.UpdateSeasonResponse:
        me = await self.auth.player(call)

        def update(session: Session) -> Season:
            season = seasons.find_season(session, request.name)
            organisers.require_organiser(season, me)
            if request.HasField("new_name"):
                lock_tournaments(session, Tournament.season_id == season.id)  # they show its name
                seasons.rename_season(session, season, request.new_name)
            if request.HasField("best_nights"):
                seasons.set_best_nights(season, request.best_nights)
            return season

        return pb.UpdateSeasonResponse(season=await self._change(me, request, update))

    async def set_season_organiser(
        self, request: pb.SetSeasonOrganiserRequest, call: Call
    ) -> pb.SetSeasonOrganiserResponse:
        me = await self.auth.player(call)
        named = await organisers.find_player(self.store.redis, request.player)

        def set_organiser(session: Session) -> Season:
            season = seasons.find_season(session, request.name, lock=True)
            organisers.set_organiser(session, season, me, named, dismiss=request.dismiss)
            return season

        season = await self._change(me, request, set_organiser)
        await catch_up(self.store, named)
        return pb.SetSeasonOrganiserResponse(season=season)

    async def export_season(
        self, request: pb.ExportSeasonRequest, call: Call
    ) -> pb.ExportSeasonResponse:
        table = await self._table(await self.auth.player(call), request.name)
        return pb.ExportSeasonResponse(file=season_file(table))

    async def _table(self, me: str, name: str) -> pb.GetSeasonResponse:
        return await self.store.read(
            lambda session: season_table(session, seasons.find_season(session, name), me)
        )

    async def _change(
        self, me: str, request: RetriableRequest, change: Callable[[Session], Season]
    ) -> pb.Season:
        return await self.store.write_once(
            hash_request(me, request), Season, change, lambda _, it: describe_season(it, me)
        )
