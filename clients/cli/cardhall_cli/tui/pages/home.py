"""The menu that every other page opens from."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from cardhall.v1.games_pb2 import Game
from cardhall_cli import requests
from cardhall_cli.codes import read_code
from cardhall_cli.servers import best_effort
from cardhall_cli.tui.drawing.lines import Block, text
from cardhall_cli.tui.keys import Action, Key
from cardhall_cli.tui.match_flow import MatchFlow
from cardhall_cli.tui.pages import lists
from cardhall_cli.tui.pages.forms import YES_OR_NO, Field, Form, RuleFields
from cardhall_cli.tui.pages.menu import ChoiceMenu, Menu, Row
from cardhall_cli.tui.pages.naming import ask_for_name
from cardhall_cli.tui.pages.rematches import RematchNotice
from cardhall_cli.tui.pages.rules import rules_key
from cardhall_cli.tui.pages.settings import SettingsPage
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.tasks import EXPECTED_ERRORS
from cardhall_cli.unfinished import Unfinished, request_for, unfinished_of, waits_for

_SECONDS_BEFORE_BOTS = {"5 s": 5, "20 s": 20, "60 s": 60, "300 s": 300, "never": None}
_MOST_TURNS_SHOWN = 3


class HomePage(Menu[None], RematchNotice[None]):
    def __init__(self, session: Session, request: requests.Request | None) -> None:
        """If there is a request, the menu appears once it has been carried out."""
        super().__init__(session, "Cardhall")
        self._request = request
        self._games: list[Game] = []
        self._turns: list[Unfinished] = []  # the tables that wait for the player
        self._flow = MatchFlow(self, on_return=self._fetch_turns)

    async def while_open(self) -> None:
        try:
            if self._request:
                await self._flow.run(self._request)
            await self._fetch_turns()
            self._games = [game async for game in self.session.client.games()]
        except EXPECTED_ERRORS as error:
            self.session.failure = error
            self.quit()

    def draw_intro(self, width: int) -> Block:
        return [] if self.rows() else [text("One moment…")]

    def rows(self) -> Sequence[Row]:
        if self._flow.is_running or not self._games:
            return []
        games = [Row(each.name, partial(self._play, each), each.summary) for each in self._games]
        games[0] = games[0]._replace(section="Pick a game")
        for_game, listed = self._after_choosing_game, self._list_action
        return [
            *self._turn_rows(),
            *games,
            Row("Play bots", for_game(self._play), "Start at once, at your own pace.", section=""),
            Row("Host", for_game(self._host), "Open a table, and get a code for your friends."),
            Row("Join", self._ask_for_code, "A friend's table or a tournament, by its code."),
            Row("Queue", for_game(self._queue), "Play a rated match with whoever is waiting."),
            Row("Resume", listed(lists.unfinished), "Go back to an unfinished match."),
            Row("Public tables", listed(lists.public_tables), "Join one, or watch."),
            Row(
                "Tournaments", listed(lists.tournaments), "Those that you organise or have entered."
            ),
            Row("History", listed(lists.history), "Your finished matches."),
            Row("Leaderboard", for_game(self._show_leaders), "A game's best players."),
            Row("Name", partial(ask_for_name, self), "Change what the others call you."),
            Row("Settings", self._show_settings, "Pace, colours and symbols."),
        ]

    def draw_notice(self, width: int) -> Block:
        request = self.draw_request("press r to join", width) if self.rows() else []
        return request + super().draw_notice(width)

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.rows() and (lobby := self.requested_rematch()):
            join = partial(self._flow.run, requests.Rematch(lobby.rematch_of))
            keys.append(Key("r", "rematch", join))
        return keys

    def common_keys(self) -> list[Key]:
        keys = [Key("q", "quit", self.quit)]
        if self.rows() and 0 <= (game := self.position - len(self._turns)) < len(self._games):
            keys.insert(0, rules_key(self, self._games[game].id))
        return keys

    async def _fetch_turns(self) -> None:
        me, before = self.session.account.player.id, len(self._turns)
        self._turns = []
        async with best_effort():
            found = await unfinished_of(self.session.client, me)
            self._turns = [each for each in found if waits_for(each, me)][:_MOST_TURNS_SHOWN]
        if self._games:  # the cursor stays on its row
            self.position = max(self.position + len(self._turns) - before, 0)

    def _turn_rows(self) -> list[Row]:
        names, rows = {game.id: game.name for game in self._games}, list[Row]()
        for each in self._turns:
            game, about = lists.describe(each, names)
            go = partial(self._flow.run, request_for(each))
            rows.append(Row(game, go, about, section=None if rows else "Your turn"))
        return rows

    def _after_choosing_game(self, then: Callable[[Game], Awaitable[None]]) -> Action:
        async def choose() -> None:
            games = [(game.name, game.summary, game) for game in self._games]
            if game := await self.open(ChoiceMenu(self.session, "Which game?", games)):
                await then(game)

        return choose

    def _list_action(self, make_list: Callable[[Session], lists.ListPage]) -> Action:
        return lambda: self._flow.choose_from(make_list(self.session))

    async def _play(self, game: Game) -> None:
        rules = RuleFields(game, requests.Rules(game.id))
        labels, default = await self.session.bot_levels(game.id)
        level = Field("Bots", "How well they play.", default, list(labels), labels=labels)
        fields = [rules.players, level, rules.clock, rules.hints, *rules.options.values()]
        await self._show_form(
            game,
            "Play against bots",
            fields,
            lambda: requests.PlayBots(rules.chosen(), level.value),
        )

    async def _host(self, game: Game) -> None:
        rules = RuleFields(game, requests.Rules(game.id))
        public = Field("Public", "List it for anyone to join or watch.", "false", YES_OR_NO)

        def request() -> requests.Host:
            return requests.Host(rules.chosen(), public.value == "true")

        table = [rules.players, rules.clock, rules.hints, rules.watching, public]
        fields = [*table, *rules.options.values()]
        await self._show_form(game, "Open the table", fields, request)

    async def _queue(self, game: Game) -> None:
        players = RuleFields(game, requests.Rules(game.id)).players
        waits = list(_SECONDS_BEFORE_BOTS)
        wait = Field("Bots after", "Then they fill the empty seats.", "20 s", waits)

        def request() -> requests.Queue:
            seconds = _SECONDS_BEFORE_BOTS[wait.value]
            return requests.Queue(game.id, int(players.value), seconds, no_bots=seconds is None)

        await self._show_form(game, "Join the queue", [players, wait], request)

    async def _show_form(
        self, game: Game, button: str, fields: list[Field], request: Callable[[], requests.Request]
    ) -> None:
        form = Form(self.session, game, button, fields, lambda: self._flow.send(request()))
        if next_step := await self.open(form):
            await self._flow.continue_with(next_step)

    def _ask_for_code(self) -> None:
        async def join(code: str) -> None:
            next_step = await self._flow.send(requests.joining(read_code([code])))
            self.run_action_once("join", partial(self._flow.continue_with, next_step))

        self.input.ask("The invite code:", join)

    async def _show_leaders(self, game: Game) -> None:
        await self.open(lists.leaderboard(self.session, game))

    async def _show_settings(self) -> None:
        await self.open(SettingsPage(self.session))
