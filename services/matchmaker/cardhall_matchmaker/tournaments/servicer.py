"""TournamentService."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

from grpc import StatusCode
from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING
from cardhall_matchmaker.admission import Admission
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.lobbies.codes import read_code
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.notifier import ChangeNotifier
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.retries import hash_request
from cardhall_matchmaker.storage.store import Transaction
from cardhall_matchmaker.tournaments import entrants, organisers, queries, rounds, settings
from cardhall_matchmaker.tournaments.inputs import checked_table
from cardhall_matchmaker.tournaments.joins import Joins
from cardhall_matchmaker.tournaments.messages import Snapshot, describe, list_for
from cardhall_matchmaker.tournaments.players import catch_up, following_account
from cardhall_matchmaker.tournaments.results import correct_result
from cardhall_matchmaker.tournaments.rows import Entrant, Tournament
from cardhall_matchmaker.tournaments.snapshots import SnapshotReaders
from cardhall_matchmaker.tournaments.spreadsheets import standings_file
from cardhall_matchmaker.tournaments.store import TournamentStore, lock_tournament, watch_key
from cardhall_matchmaker.tournaments.watching import Watcher
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream
from cardhall_runtime.errors import Refusal

Answer = TypeVar("Answer")


class ChangeRequest(Protocol):
    request_id: str
    code: str


@dataclass(frozen=True)
class TournamentServicer:
    auth: Authenticator
    admission: Admission
    store: TournamentStore
    joins: Joins
    readers: SnapshotReaders
    notifier: ChangeNotifier
    engine: EngineClient
    tables: Tables
    wrong_codes: Quota
    heartbeat_seconds: float
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def create_tournament(
        self, request: pb.CreateTournamentRequest, call: Call
    ) -> pb.CreateTournamentResponse:
        me, asked = await self.auth.player(call), request.settings
        table = await checked_table(self.engine, asked.table, asked.bot_level)

        def create(session: Session) -> Tournament:
            self.admission.check(call)
            return settings.create(session, owner, asked, table)

        async with following_account(self.store, me) as owner:
            tournament = await self.store.write_once(
                hash_request(me, request), Tournament, create, describe
            )
        return pb.CreateTournamentResponse(tournament=tournament)

    async def get_tournament(
        self, request: pb.GetTournamentRequest, call: Call
    ) -> pb.GetTournamentResponse:
        me = await self.auth.player(call)
        snapshot = await self._snapshot(me, request.code)
        return pb.GetTournamentResponse(view=snapshot.view_for(me, brief=request.brief))

    async def watch_tournament(self, request: pb.WatchTournamentRequest, stream: Stream) -> None:
        me, code = await self.auth.player(stream), read_code(request.code)
        watcher = Watcher(self.auth, stream, me, request.brief, self.heartbeat_seconds)
        with self.auth.streams.holding(me), self.notifier.watching(watch_key(code)) as wait:
            reader = self.readers.of(code)
            await watcher.follow(reader, await self._snapshot(me, request.code), wait)

    async def list_tournaments(
        self, request: pb.ListTournamentsRequest, call: Call
    ) -> pb.ListTournamentsResponse:
        me = await self.auth.player(call)
        return await self.store.read(lambda session: list_for(session, me, request))

    async def join_tournament(
        self, request: pb.JoinTournamentRequest, call: Call
    ) -> pb.JoinTournamentResponse:
        me = await self.auth.player(call)
        async with self._counting_wrong_codes(me), following_account(self.store, me) as player:
            tournament = await self.joins.join(read_code(request.code), _hash(me, request), player)
        return pb.JoinTournamentResponse(tournament=tournament)

    async def leave_tournament(
        self, request: pb.LeaveTournamentRequest, call: Call
    ) -> pb.LeaveTournamentResponse:
        me = await self.auth.player(call)

        def leave(session: Session, tournament: Tournament) -> None:
            entrants.leave(tournament, queries.entrant_for(session, tournament, me))

        def seat(session: Session, tournament: Tournament) -> tuple[str, str] | None:
            entrant = queries.entrant_for(session, tournament, me)
            return entrants.seat_to_vacate(session, tournament, entrant)

        if held := await self._change(me, request, leave, seat):
            await self._vacate(*held)
        return pb.LeaveTournamentResponse()

    async def export_standings(
        self, request: pb.ExportStandingsRequest, call: Call
    ) -> pb.ExportStandingsResponse:
        snapshot = await self._snapshot(await self.auth.player(call), request.code)
        file = await asyncio.to_thread(standings_file, snapshot.shared)
        return pb.ExportStandingsResponse(file=file)

    async def start_round(self, request: pb.StartRoundRequest, call: Call) -> pb.StartRoundResponse:
        me = await self.auth.player(call)
        tournament = await self._organise(me, request, rounds.start_round, describe)
        return pb.StartRoundResponse(tournament=tournament)

    async def update_tournament(
        self, request: pb.UpdateTournamentRequest, call: Call
    ) -> pb.UpdateTournamentResponse:
        me, table = await self.auth.player(call), None
        if request.HasField("table"):
            level = (await self._snapshot(me, request.code)).shared.tournament.settings.bot_level
            table = await checked_table(self.engine, request.table, level)
        tournament = await self._organise(
            me,
            request,
            lambda session, it: settings.update(session, it, me, request, table),
            describe,
        )
        return pb.UpdateTournamentResponse(tournament=tournament)

    async def remove_entrant(
        self, request: pb.RemoveEntrantRequest, call: Call
    ) -> pb.RemoveEntrantResponse:
        me = await self.auth.player(call)

        def remove(session: Session, tournament: Tournament) -> None:
            entrants.remove(session, tournament, request.entrant, undo=request.undo)

        def seat(session: Session, tournament: Tournament) -> tuple[str, str] | None:
            entrant = session.get(Entrant, (tournament.id, request.entrant))
            return entrants.seat_to_vacate(session, tournament, entrant)

        if held := await self._organise(me, request, remove, seat):
            await self._vacate(*held)
        return pb.RemoveEntrantResponse()

    async def end_tournament_table(
        self, request: pb.EndTournamentTableRequest, call: Call
    ) -> pb.EndTournamentTableResponse:
        me = await self.auth.player(call)

        def is_playing(session: Session, tournament: Tournament) -> bool:
            table = queries.table_of(session, tournament, request.table_id)
            if table.status == TABLE_STATUS_WAITING:
                raise Reason.MATCH_NOT_BEGUN("the match has not begun: try again once it has")
            return table.status == TABLE_STATUS_PLAYING

        if await self._organise(me, request, lambda *_: None, is_playing):
            await self.tables.stop(request.table_id, by_organiser=True)
        return pb.EndTournamentTableResponse()

    async def correct_result(
        self, request: pb.CorrectResultRequest, call: Call
    ) -> pb.CorrectResultResponse:
        me = await self.auth.player(call)
        await self._organise(
            me, request, lambda session, it: correct_result(session, it, me, request), describe
        )
        return pb.CorrectResultResponse()

    async def set_organiser(
        self, request: pb.SetOrganiserRequest, call: Call
    ) -> pb.SetOrganiserResponse:
        me = await self.auth.player(call)
        named = await organisers.find_player(self.store.redis, request.player)

        def set_organiser(session: Session, tournament: Tournament) -> None:
            organisers.set_organiser(session, tournament, me, named, dismiss=request.dismiss)

        tournament = await self._organise(me, request, set_organiser, describe)
        await catch_up(self.store, named)
        return pb.SetOrganiserResponse(tournament=tournament)

    async def end_tournament(
        self, request: pb.EndTournamentRequest, call: Call
    ) -> pb.EndTournamentResponse:
        me = await self.auth.player(call)
        tournament = await self._organise(me, request, lambda _, it: rounds.end_early(it), describe)
        return pb.EndTournamentResponse(tournament=tournament)

    async def _snapshot(self, me: str, typed: str) -> Snapshot:
        async with self._counting_wrong_codes(me):
            if snapshot := await self.readers.of(read_code(typed)).read():
                return snapshot
            raise queries.no_such_tournament(typed)

    async def _organise(
        self,
        me: str,
        request: ChangeRequest,
        edit: Callable[[Session, Tournament], None],
        answer: Callable[[Session, Tournament], Answer],
    ) -> Answer:
        def checked_edit(session: Session, tournament: Tournament) -> None:
            organisers.require_organiser(tournament, me)
            edit(session, tournament)

        return await self._change(me, request, checked_edit, answer)

    async def _change(
        self,
        me: str,
        request: ChangeRequest,
        edit: Callable[[Session, Tournament], None],
        answer: Callable[[Session, Tournament], Answer],
    ) -> Answer:
        code = read_code(request.code)

        def change(session: Session) -> Tournament:
            tournament = lock_tournament(session, code)
            edit(session, tournament)
            rounds.update_status(session, tournament)
            return tournament

        # A crowd that leaves at once waits here, where it holds no connection to the database.
        async with self._counting_wrong_codes(me), self._turns.setdefault(code, asyncio.Lock()):
            return await self.store.write_once(_hash(me, request), Tournament, change, answer)

    @asynccontextmanager
    async def _counting_wrong_codes(self, me: str) -> AsyncIterator[None]:
        await self.wrong_codes.check(Transaction(self.store.redis), me)
        try:
            yield
        except Refusal as refusal:
            if refusal.reason == Reason.NO_SUCH_TOURNAMENT.name:
                await self.wrong_codes.spend(self.store.redis, me)
            raise

    async def _vacate(self, table_id: str, player_id: str) -> None:
        try:
            await self.engine.revoke_access(table_id, player_id, vacate=True)
        except Refusal as refusal:
            if refusal.code != StatusCode.NOT_FOUND:  # not made yet, so the seat is never taken
                raise


def _hash(player_id: str, request: ChangeRequest) -> bytes:
    """It includes the code, so a request id that is used again can't reach another tournament."""
    return hash_request(f"{player_id} {read_code(request.code)}", request)
