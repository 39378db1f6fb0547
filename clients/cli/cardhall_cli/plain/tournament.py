"""Playing every round of a tournament, or following its standings."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import aclosing

import cardhall
from cardhall.v1.table_pb2 import Reservation
from cardhall.v1.tournaments_pb2 import ENTRANT_STATUS_REMOVED, TournamentView
from cardhall_cli import console, tournaments
from cardhall_cli.failures import Failure
from cardhall_cli.json_form import fields_of, standing_fields
from cardhall_cli.plain import table
from cardhall_cli.plain.keyboard import QUIT_WORDS, Line, Quit, first_of
from cardhall_cli.plain.naming import offer_name, rename
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.shuffle_check import NotVerified

_PATIENCE_SECONDS = 15 * 60  # time enough for someone to notice, and start the server again
_MOST_STANDINGS = 20
_HELP = (
    "  standings    show the standings",
    "  name NAME    change your name",
    "  leave        play no more rounds",
    "  quit         stop for now, and come back later",
)
_ORGANISER_HELP = "  start        start the next round"


async def watch(session: PlainSession, code: str) -> None:
    session.client.patience = _PATIENCE_SECONDS
    shown: list[str] = []
    async with aclosing(session.client.watch_tournament(code)) as views:
        async for view in views:
            lines = [*tournaments.standings_lines(view), tournaments.progress_line(view.tournament)]
            if lines != shown and session.as_json:
                standings = list(map(standing_fields, view.standings))
                console.show_json({**fields_of(view.tournament), "standings": standings})
            elif lines != shown:
                console.show(*[""] if shown else [], *lines)
            shown = lines
            if tournaments.is_over(view.tournament):
                return


class PlainTournament:
    def __init__(self, session: PlainSession, code: str) -> None:
        self._session, self._client, self._code = session, session.client, code
        # With --json, standard output has only the entry and the matches.
        self._show = console.tell if session.as_json else console.show
        self._is_organiser = False
        self._last_progress = ""
        self._last_standings: list[str] = []

    async def play(self) -> None:
        self._client.patience = _PATIENCE_SECONDS
        await self._enter()
        how_to_return = tournaments.how_to_return(self._session.account.server, self._code)
        not_verified = None
        async with aclosing(self._client.tournament_tables(self._code)) as tables:
            while True:
                self._session.exit_note = how_to_return
                if not (place := await self._wait(tables)):
                    break
                await self._announce_table()
                try:
                    await first_of(table.play(self._session, place, how_to_return), self._guard())
                except NotVerified as failure:
                    not_verified = failure  # the other rounds are still worth playing
        self._session.exit_note = ""
        view = await self._show_standings()
        if view.entry.standing.status == ENTRANT_STATUS_REMOVED:
            raise not_verified or Failure("an organiser has removed you from the tournament")
        if not view.HasField("entry"):  # they left or were removed before their first table
            raise Failure("you are no longer in the tournament")
        self._show(*filter(None, [self._progress(view), tournaments.own_line(view)]))
        if not_verified:
            raise not_verified

    async def _enter(self) -> None:
        tournament = await self._client.join_tournament(self._code)
        self._code, player = tournament.code, self._session.account.player
        if self._session.as_json:
            console.show_json({"entered": True, "code": tournament.code, "name": player.name})
        game = (await self._client.game(tournament.settings.table.game)).game
        view = await self._client.tournament(self._code, brief=True)
        self._is_organiser = view.is_organiser
        self._show(
            f"You have entered {tournaments.title(tournament, game)} as {player.name}.",
            tournaments.plan_line(tournament, game),
            *filter(None, [tournaments.own_line(view)]),
        )
        if self._session.is_interactive:
            console.tell("Between rounds, you can type:", *self._help())
            offer_name(self._session)

    async def _wait(self, tables: AsyncIterator[Reservation]) -> Reservation | None:
        return await first_of(anext(tables, None), self._report_progress(), self._listen())

    async def _report_progress(self) -> None:
        async with aclosing(self._client.watch_tournament(self._code, brief=True)) as views:
            async for view in views:
                if view.entry.HasField("reservation") or tournaments.is_over(view.tournament):
                    continue
                if view.tournament.round and not view.tournament.tables_in_play:
                    await self._show_standings()
                if progress := self._progress(view):
                    console.tell(progress)

    def _progress(self, view: TournamentView) -> str:
        """Empty if it has been said already."""
        before, self._last_progress = (
            self._last_progress,
            tournaments.progress_line(view.tournament),
        )
        return "" if before == self._last_progress else self._last_progress

    async def _announce_table(self) -> None:
        view = await self._show_standings()
        if view.entry.table_number:
            self._show("", tournaments.table_line(view))

    async def _show_standings(self) -> TournamentView:
        """Only if there are results, and they have changed."""
        view = await self._client.tournament(self._code)
        lines = tournaments.standings_lines(view, _MOST_STANDINGS)
        if lines != self._last_standings and any(each.played for each in view.standings):
            self._show("", *lines)
            self._last_standings = lines
        return view

    async def _guard(self) -> None:
        """Returns when the player has been removed, or has left from somewhere else."""
        # On its own client, so that trouble here is not reported as trouble at the table.
        client = self._session.account.server.async_client(None, math.inf)
        async with client, aclosing(client.watch_tournament(self._code, brief=True)) as views:
            async for view in views:
                if not tournaments.is_entered(view):
                    return

    async def _listen(self) -> None:
        if not self._session.keyboard.is_typed:
            await asyncio.Future()  # a script's lines are for the tables
        while await self._session.keyboard.peek():
            try:
                await self._execute(await self._session.keyboard.take())
            except cardhall.CardhallError as refusal:
                console.tell(f"No: {refusal.message}.")
        raise Quit

    async def _execute(self, line: Line) -> None:
        match line.word:
            case word if word in QUIT_WORDS:
                raise Quit
            case "standings":
                self._show(*tournaments.standings_lines(await self._client.tournament(self._code)))
            case "name":
                await rename(self._session, line.rest)
            case "leave":
                await self._client.leave_tournament(self._code)
                self._session.exit_note = "you have left the tournament"
                raise Quit
            case "start":
                await self._client.start_round(self._code)
            case _:
                console.tell("You are waiting for a table. You can type:", *self._help())

    def _help(self) -> list[str]:
        return [_ORGANISER_HELP, *_HELP] if self._is_organiser else list(_HELP)
