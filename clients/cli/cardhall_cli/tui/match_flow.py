"""Takes the player from a request to a seat, through the match, and on to any rematch."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, assert_never

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import requests
from cardhall_cli.lobbies import table_to_watch
from cardhall_cli.seats import reservation_for
from cardhall_cli.servers import best_effort
from cardhall_cli.shuffle_check import ShuffleChecker
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages import lists
from cardhall_cli.tui.pages.arriving_late import ArrivingLatePage
from cardhall_cli.tui.pages.lobby import LobbyPage
from cardhall_cli.tui.pages.queueing import QueuePage
from cardhall_cli.tui.pages.tournament import TournamentPage
from cardhall_cli.tui.table.endings import MatchEndPage
from cardhall_cli.tui.table.page import TablePage
from cardhall_cli.tui.table.playback import EXTRAS, Playback
from cardhall_cli.unfinished import nothing_to_resume, request_for, unfinished_of

NextStep = Callable[[], Awaitable[None]]

# Short, because playback sets the pace. With 0, a bot would finish the match for a player who left
# before they could take the seat back.
_BOT_PAUSE_MS = 150


class MatchFlow:
    def __init__(self, home: BasePage[Any], on_return: NextStep) -> None:
        """`on_return` is awaited before the home page shows again."""
        self._on_return = on_return
        self._home, self._session, self._client = home, home.session, home.session.client
        self.is_running = False

    async def run(self, request: requests.Request) -> None:
        await self.continue_with(await self.send(request))

    async def send(self, request: requests.Request) -> NextStep:
        """The first half of `run`. It opens no page, so a form can stay open if it is refused."""
        client = self._client
        match request:
            case requests.PlayBots(rules, level):
                if rules.bot_pause_ms is None:
                    rules = rules._replace(bot_pause_ms=_BOT_PAUSE_MS)
                return partial(self._play, await client.play_bots(level=level, **rules._asdict()))
            case requests.Host(rules, listed):
                lobby = await client.create_lobby(listed=listed, **rules._asdict())
                return partial(self._wait_in_lobby, lobby, rules)
            case requests.Join():
                return await self._join(request)
            case requests.Rematch(table_id, with_changes):
                lobby = await client.join_rematch(table_id, with_changes=with_changes)
                return partial(self._wait_in_lobby, lobby)
            case requests.Queue():
                ticket = await client.join_queue(**request._asdict())
                if ticket.HasField("reservation"):
                    return partial(self._play, ticket.reservation)
                game = (await self._session.game(ticket.game)).game
                return partial(self._wait_on, QueuePage(self._session, game, ticket))
            case requests.Resume(""):
                return await self._resume_any()
            case requests.Resume(table_id):
                match = await client.match(table_id)
                if (
                    match.table.tournament_code
                    and match.HasField("seat")
                    and not match.HasField("end_time")
                ):
                    async with best_effort():  # the table plays on even while the database is down
                        return await self.send(requests.Tournament(match.table.tournament_code))
                return partial(self._play, reservation_for(match, self._session.account.server))
            case requests.Watch(typed):
                table_id = await table_to_watch(client, typed)
                game_id = (await client.view(table_id)).table.settings.game
                checker = ShuffleChecker(client, self._session.account, table_id)
                playback = Playback(self._session, checker, client.watch(table_id, extras=EXTRAS))
                return partial(self._show_table, playback, game_id)
            case requests.Tournament(code, enter):
                if enter:
                    await client.join_tournament(code)
                view = await client.tournament(code)
                game = (await self._session.game(view.tournament.settings.table.game)).game
                return partial(self._home.open, TournamentPage(self._session, game, view, enter))
        assert_never(request)

    async def continue_with(self, next_step: NextStep) -> None:
        """The second half of `run`."""
        is_outermost, self.is_running = not self.is_running, True
        try:
            await next_step()
            if is_outermost:
                await self._on_return()
        finally:
            self.is_running = not is_outermost

    async def choose_from(self, page: BasePage[requests.Request]) -> None:
        if request := await self._home.open(page):
            await self.run(request)

    async def _join(self, request: requests.Join) -> NextStep:
        try:
            lobby = await self._client.join_lobby(request.code, ask_for_seat=request.ask_for_seat)
        except cardhall.Refused as refusal:
            if refusal.reason != "ASK_FOR_SEAT":
                raise
            return partial(self.choose_from, ArrivingLatePage(self._session, request.code))
        return partial(self._wait_in_lobby, lobby)

    async def _resume_any(self) -> NextStep:
        if not (found := await unfinished_of(self._client, self._session.account.player.id)):
            raise nothing_to_resume()
        if found[1:]:
            return partial(self.choose_from, lists.unfinished(self._session))
        return await self.send(request_for(found[0]))

    async def _wait_in_lobby(self, lobby: Lobby, rules: requests.Rules | None = None) -> None:
        if lobby.HasField("reservation"):
            await self._play(lobby.reservation)
        else:
            game = (await self._session.game(lobby.settings.game)).game
            await self._wait_on(LobbyPage(self._session, game, lobby, rules))

    async def _wait_on(self, page: BasePage[Reservation]) -> None:
        if place := await self._home.open(page):
            await self._play(place)

    async def _play(self, place: Reservation) -> None:
        self._session.unfinished.add(place.table_id)
        checker = ShuffleChecker(self._client, self._session.account, place.table_id)
        async with await checker.sit(place.commitment, extras=EXTRAS) as seat:
            playback = Playback(self._session, checker, seat.updates(), seat)
            await self._show_table(playback, seat.update.table.settings.game)

    async def _show_table(self, playback: Playback, game_id: str) -> None:
        session, game = self._session, (await self._session.game(game_id)).game
        last = await self._home.open(TablePage(session, game, playback))
        if last is None:
            return
        if rematch := await self._home.open(MatchEndPage(session, game, last, playback.checker)):
            await self.run(rematch)
