"""Making a tournament, playing in one, and running it."""

from collections.abc import AsyncGenerator, Container, Sequence
from contextlib import aclosing, closing
from typing import TypedDict, Unpack

from cardhall._calls.games import Settings, table_settings
from cardhall._link import Caller
from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import Reservation, TableSettings

_SEATINGS = {"mixed": pb.SEATING_MIXED, "swiss": pb.SEATING_SWISS}
_OVER = (pb.TOURNAMENT_STATUS_FINISHED, pb.TOURNAMENT_STATUS_CANCELLED)


class Changes(TypedDict, total=False):
    """The fields of `UpdateTournamentRequest`, as keyword arguments. None changes nothing."""

    name: str | None
    paused: bool | None
    rounds: int | None
    final_table: bool | None
    manual_rounds: bool | None
    break_seconds: int | None
    season: str | None
    table: TableSettings | None


class TournamentCalls(Caller):
    async def create_tournament(
        self,
        game: str,
        *,
        rounds: int,
        name: str = "",
        seating: str = "mixed",
        final_table: bool = False,
        manual_rounds: bool = False,
        break_seconds: int = 0,
        bot_level: str = "",
        season: str = "",
        **settings: Unpack[Settings],
    ) -> pb.Tournament:
        """Make a tournament, as its owner, without entering it. Others enter by its `code`."""
        chosen = pb.TournamentSettings(
            name=name,
            table=table_settings(game, settings),
            rounds=rounds,
            seating=_seating(seating),
            final_table=final_table,
            manual_rounds=manual_rounds,
            break_seconds=break_seconds,
            bot_level=bot_level,
            season=season,
        )
        request = pb.CreateTournamentRequest(settings=chosen)
        return (await self._call(request, pb.CreateTournamentResponse)).tournament

    async def tournament(self, code: str, *, brief: bool = False) -> pb.TournamentView:
        """A tournament and the player's entry and, unless `brief`, its standings and rounds."""
        request = pb.GetTournamentRequest(code=code, brief=brief)
        return (await self._call(request, pb.GetTournamentResponse)).view

    async def watch_tournament(
        self, code: str, *, brief: bool = False
    ) -> AsyncGenerator[pb.TournamentView]:
        """What `tournament` gives, now and at each change. It goes on after the last round."""
        opening = [pb.WatchTournamentRequest(code=code, brief=brief)]
        with closing(self._stream(pb.WatchTournamentResponse, lambda: opening)) as stream:
            while True:
                if (response := await stream.receive()).HasField("view"):
                    yield response.view

    async def my_tournaments(self, *, unfinished: bool = False) -> AsyncGenerator[pb.Tournament]:
        """The tournaments that the player organises or has entered, newest first."""
        request = pb.ListTournamentsRequest(unfinished=unfinished)
        async for page in self._pages(request, pb.ListTournamentsResponse):
            for tournament in page.tournaments:
                yield tournament

    async def join_tournament(self, code: str) -> pb.Tournament:
        """Enter, from the next round on, or come back. `tournament_tables` gives the seats."""
        request = pb.JoinTournamentRequest(code=code)
        return (await self._call(request, pb.JoinTournamentResponse)).tournament

    async def tournament_tables(self, code: str) -> AsyncGenerator[Reservation]:
        """An entrant's seat in each round, as it starts. Pass each to `sit`.

        It ends with the tournament, or when the player has left it or been removed. A player who
        missed a table is entered again.
        """
        given: set[str] = set()
        while reservation := await self._next_table(code, given):
            given.add(reservation.table_id)
            yield reservation

    async def leave_tournament(self, code: str) -> None:
        """Play no more rounds. A bot takes any seat that the player has now."""
        await self._call(pb.LeaveTournamentRequest(code=code), pb.LeaveTournamentResponse)

    async def standings_csv(self, code: str) -> pb.CsvFile:
        """The standings, for a spreadsheet. Save its `content` as it is."""
        request = pb.ExportStandingsRequest(code=code)
        return (await self._call(request, pb.ExportStandingsResponse)).file

    async def start_round(self, code: str) -> pb.Tournament:
        """For an organiser: start the first round or, between rounds, the next."""
        return (await self._call(pb.StartRoundRequest(code=code), pb.StartRoundResponse)).tournament

    async def update_tournament(
        self, code: str, *, seating: str | None = None, **changes: Unpack[Changes]
    ) -> pb.Tournament:
        """For an organiser: change what is given, and leave the rest."""
        chosen = None if seating is None else _seating(seating)
        request = pb.UpdateTournamentRequest(code=code, seating=chosen, **changes)
        return (await self._call(request, pb.UpdateTournamentResponse)).tournament

    async def remove_entrant(self, code: str, entrant: int, *, undo: bool = False) -> None:
        """For an organiser: take out the player whose `Standing.entrant` this is."""
        request = pb.RemoveEntrantRequest(code=code, entrant=entrant, undo=undo)
        await self._call(request, pb.RemoveEntrantResponse)

    async def end_tournament_table(self, code: str, table_id: str) -> None:
        """For an organiser: end a table, which is scored where it stands."""
        request = pb.EndTournamentTableRequest(code=code, table_id=table_id)
        await self._call(request, pb.EndTournamentTableResponse)

    async def correct_result(
        self,
        code: str,
        table_id: str,
        *,
        places: Sequence[int],
        note: str,
        totals: Sequence[int] = (),
        forfeited_seats: Sequence[int] = (),
    ) -> None:
        """For an organiser: replace a table's result. With no places, it counts for nobody."""
        request = pb.CorrectResultRequest(
            code=code,
            table_id=table_id,
            places=places,
            totals=totals,
            note=note,
            forfeited_seats=forfeited_seats,
        )
        await self._call(request, pb.CorrectResultResponse)

    async def set_organiser(
        self, code: str, player: str, *, dismiss: bool = False
    ) -> pb.Tournament:
        """For the owner: make a player an organiser, by their name or id."""
        request = pb.SetOrganiserRequest(code=code, player=player, dismiss=dismiss)
        return (await self._call(request, pb.SetOrganiserResponse)).tournament

    async def end_tournament(self, code: str) -> pb.Tournament:
        """For an organiser: start no more rounds. Tables in play are played out."""
        request = pb.EndTournamentRequest(code=code)
        return (await self._call(request, pb.EndTournamentResponse)).tournament

    async def _next_table(self, code: str, given: Container[str]) -> Reservation | None:
        # A new stream for each wait, since one that stayed open would fill with old views.
        async with aclosing(self.watch_tournament(code, brief=True)) as views:
            async for view in views:
                entry = view.entry
                if entry.HasField("reservation") and entry.reservation.table_id not in given:
                    return entry.reservation
                if view.tournament.status in _OVER:
                    break
                if entry.standing.status == pb.ENTRANT_STATUS_ABSENT:
                    await self.join_tournament(code)
                elif entry.standing.status != pb.ENTRANT_STATUS_ACTIVE:
                    break
        return None


def _seating(name: str) -> pb.Seating.ValueType:
    if name not in _SEATINGS:
        raise ValueError(f"the seating is {' or '.join(_SEATINGS)}, not {name!r}")
    return _SEATINGS[name]
