"""From a request to a seat, through the match, and on to any rematch."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, assert_never

from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import requests
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.shuffle_check import ShuffleChecker
from cardhall_cli.tui.page import Page
from cardhall_cli.tui.pages import lists
from cardhall_cli.tui.pages.lobby import LobbyPage
from cardhall_cli.tui.pages.queueing import QueuePage
from cardhall_cli.tui.table.endings import MatchEnd
from cardhall_cli.tui.table.screen import TablePage
from cardhall_cli.tui.table.sitting import Sitting

Stay = Callable[[], Awaitable[None]]

# Short, so that the player's own pace decides. Not 0, or a seat that is left would be played to
# the end before it could be taken back.
_BOT_PAUSE_MS = 150


class Visit:
    def __init__(self, home: Page[Any]) -> None:
        self._home, self._session, self._client = home, home.session, home.session.client
        self.is_under_way = False

    async def make(self, request: requests.Request) -> None:
        await self.carry_on(await self.begin(request))

    async def carry_on(self, stay: Stay) -> None:
        self.is_under_way = True
        try:
            await stay()
        finally:
            self.is_under_way = False

    async def begin(self, request: requests.Request) -> Stay:
        """Puts the request to the server, which may refuse it. What it gives does the rest."""
        client = self._client
        match request:
            case requests.PlayBots(rules, level):
                if rules.bot_pause_ms is None:
                    rules = rules._replace(bot_pause_ms=_BOT_PAUSE_MS)
                return partial(self._play, await client.play_bots(level=level, **rules._asdict()))
            case requests.Host(rules, listed):
                lobby = await client.create_lobby(listed=listed, **rules._asdict())
                return partial(self._gather, lobby, rules)
            case requests.Join(code):
                return partial(self._gather, await client.join_lobby(code))
            case requests.Rematch(table_id):
                return partial(self._gather, await client.join_rematch(table_id))
            case requests.Queue():
                return await self._join_queue(request)
            case requests.Resume(table_id):
                return await self._resume(table_id)
            case requests.Watch(table_id):
                game = (await client.view(table_id)).table.settings.game
                return partial(self._watch, table_id, game)
        assert_never(request)

    async def choose_from(self, listing: lists.ListPage) -> None:
        if request := await self._home.open(listing):
            await self.make(request)

    async def _join_queue(self, request: requests.Queue) -> Stay:
        ticket = await self._client.join_queue(**request._asdict())
        if ticket.HasField("reservation"):
            return partial(self._play, ticket.reservation)
        page = QueuePage(self._session, await self._session.game(ticket.game), ticket)
        return partial(self._wait_on, page)

    async def _resume(self, table_id: str) -> Stay:
        if table_id:
            matches = [await self._client.match(table_id)]
        else:
            matches = [match async for match in self._client.unfinished_matches()]
        if not matches:
            raise Failure("you have no unfinished match")
        if matches[1:]:
            return partial(self.choose_from, lists.unfinished(self._session))
        if not matches[0].HasField("seat"):
            watch = self._session.account.server.command("watch", table_id)
            raise Failure(f"you have no seat at that table; to watch it: {watch}", BAD_INPUT)
        table = matches[0].table
        return partial(self._play, Reservation(table_id=table.id, commitment=table.commitment))

    async def _gather(self, lobby: Lobby, rules: requests.Rules | None = None) -> None:
        if lobby.HasField("reservation"):
            await self._play(lobby.reservation)
        else:
            game = (await self._session.game(lobby.settings.game)).game
            await self._wait_on(LobbyPage(self._session, game, lobby, rules))

    async def _wait_on(self, page: Page[Reservation]) -> None:
        if place := await self._home.open(page):
            await self._play(place)

    async def _play(self, place: Reservation) -> None:
        session = self._session
        session.unfinished.add(place.table_id)
        checker = ShuffleChecker(self._client, session.account, place.table_id)
        async with await checker.sit(place.commitment) as seat:
            sitting = Sitting(session, checker, seat.updates(), seat)
            await self._attend(sitting, checker, seat.update.table.settings.game)

    async def _watch(self, table_id: str, game: str) -> None:
        checker = ShuffleChecker(self._client, self._session.account, table_id)
        sitting = Sitting(self._session, checker, self._client.watch(table_id))
        await self._attend(sitting, checker, game)

    async def _attend(self, sitting: Sitting, checker: ShuffleChecker, game_id: str) -> None:
        session = self._session
        game = await session.game(game_id)
        last = await self._home.open(TablePage(session, game, sitting))
        if last is None:
            return
        if await self._home.open(MatchEnd(session, game.game, last, checker)):
            await self.make(requests.Rematch(last.table.id))
