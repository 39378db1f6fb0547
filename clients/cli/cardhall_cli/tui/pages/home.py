"""The menu that every other screen opens from."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from cardhall.v1.games_pb2 import Game
from cardhall_cli import requests
from cardhall_cli.tui.drawing.blocks import Block, text
from cardhall_cli.tui.page import MISTAKES, Key
from cardhall_cli.tui.pages import lists
from cardhall_cli.tui.pages.forms import (
    BOT_LEVELS,
    YES_OR_NO,
    Field,
    Form,
    RuleFields,
    players_field,
)
from cardhall_cli.tui.pages.menu import Choices, Menu, Row
from cardhall_cli.tui.pages.rules import RulesPage
from cardhall_cli.tui.pages.settings import SettingsPage
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.visit import Visit

_WAITS_FOR_PEOPLE = {"5 s": 5, "20 s": 20, "60 s": 60, "300 s": 300, "never": None}


class HomePage(Menu[None]):
    def __init__(self, session: Session, request: requests.Request | None) -> None:
        """With a request, the menu comes only after it."""
        super().__init__(session, "Cardhall")
        self._request = request
        self._games: list[Game] = []
        self._visit = Visit(self)

    async def live(self) -> None:
        try:
            if self._request:
                await self._visit.make(self._request)
            self._games = [game async for game in self.session.client.games()]
        except MISTAKES as mistake:
            self.session.failure = mistake
            self.quit()

    def preface(self, width: int) -> Block:
        return [] if self.rows() else [text("One moment…")]

    def rows(self) -> Sequence[Row]:
        if self._visit.is_under_way or not self._games:
            return []
        games = [
            Row(game.name, partial(self._play_bots, game), game.summary) for game in self._games
        ]
        games[0] = games[0]._replace(section="Pick a game")
        of_game, listed = partial(partial, self._with_game), partial(partial, self._show_list)
        return [
            *games,
            Row(
                "Play bots",
                of_game(self._play_bots),
                "Start at once, at your own pace.",
                section="",
            ),
            Row("Host", of_game(self._host), "Open a table, and get a code for your friends."),
            Row("Join", self._ask_for_code, "Take a seat at a friend's table, by its code."),
            Row("Queue", of_game(self._queue), "Play a rated match with whoever is waiting."),
            Row("Resume", listed(lists.unfinished), "Go back to an unfinished match."),
            Row("Public tables", listed(lists.public_tables), "Join one, or watch."),
            Row("History", listed(lists.history), "Your finished matches."),
            Row("Leaderboard", of_game(self._show_leaders), "A game's best players."),
            Row("Name", self._ask_for_name, "Change what the others call you."),
            Row("Settings", self._show_settings, "Pace, colours and symbols."),
        ]

    def standing_keys(self) -> list[Key]:
        on_a_game = bool(self.rows()) and self.position < len(self._games)
        return [*[Key("?", "rules", self._show_rules)] * on_a_game, Key("q", "quit", self.quit)]

    async def _with_game(self, then: Callable[[Game], Awaitable[None]]) -> None:
        games = [(game.name, game.summary, game) for game in self._games]
        if game := await self.open(Choices(self.session, "Which game?", games)):
            await then(game)

    async def _play_bots(self, game: Game) -> None:
        rules = RuleFields(game, requests.Rules(game.id))
        level = Field("Bots", "How well they play.", "medium", BOT_LEVELS)
        await self._set_up(
            game,
            "Play against bots",
            lambda: requests.PlayBots(rules.chosen(), level.value),
            [rules.players, level, rules.clock],
            list(rules.options.values()),
        )

    async def _host(self, game: Game) -> None:
        rules = RuleFields(game, requests.Rules(game.id))
        public = Field("Public", "List it for anyone to join or watch.", "false", YES_OR_NO)
        await self._set_up(
            game,
            "Open the table",
            lambda: requests.Host(rules.chosen(), public.value == "true"),
            [rules.players, rules.clock, public],
            list(rules.options.values()),
        )

    async def _queue(self, game: Game) -> None:
        players = players_field(game)
        wait = Field("Bots after", "Then they fill the empty seats.", "20 s", [*_WAITS_FOR_PEOPLE])

        def request() -> requests.Queue:
            seconds = _WAITS_FOR_PEOPLE[wait.value]
            return requests.Queue(game.id, int(players.value), seconds, no_bots=seconds is None)

        await self._set_up(game, "Join the queue", request, [players, wait], [])

    async def _set_up(
        self,
        game: Game,
        button: str,
        request: Callable[[], requests.Request],
        fields: Sequence[Field],
        house_rules: Sequence[Field],
    ) -> None:
        form = Form(
            self.session, game, button, lambda: self._visit.begin(request()), fields, house_rules
        )
        if stay := await self.open(form):
            await self._visit.carry_on(stay)

    def _ask_for_code(self) -> None:
        async def join(code: str) -> None:
            stay = await self._visit.begin(requests.Join(code))
            self.attempt("visit", partial(self._visit.carry_on, stay))

        self.ask("The invite code:", join)

    def _ask_for_name(self) -> None:
        async def rename(name: str) -> None:
            self.session.account.note(await self.session.client.update_me(name=name))
            self.tell(f"You are now {self.session.account.player.name}.")

        self.ask("Your new name:", rename)

    async def _show_list(self, listing: Callable[[Session], lists.ListPage]) -> None:
        await self._visit.choose_from(listing(self.session))

    async def _show_leaders(self, game: Game) -> None:
        await self.open(lists.leaderboard(self.session, game.id, game.name))

    async def _show_settings(self) -> None:
        await self.open(SettingsPage(self.session))

    async def _show_rules(self) -> None:
        game = await self.session.game(self._games[self.position].id)
        await self.open(RulesPage(self.session, game))
