"""A tournament's live standings. The player's table opens over them when a round starts."""

import asyncio
import math
import time
from contextlib import aclosing
from functools import partial

from textual.worker import Worker

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import tournaments
from cardhall_cli.shuffle_check import NotVerified, ShuffleChecker
from cardhall_cli.tui.drawing.blocks import flowed
from cardhall_cli.tui.drawing.lines import BLANK, Block, line, shortened, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.pages.menu import confirm
from cardhall_cli.tui.pages.naming import ask_for_name
from cardhall_cli.tui.pages.rules import table_rules_key
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.page import TablePage
from cardhall_cli.tui.table.playback import EXTRAS, Playback
from cardhall_cli.tui.table.review import ReviewPage
from cardhall_cli.tui.tasks import EXPECTED_ERRORS, cancel_and_wait
from cardhall_cli.wording import tournament_invitation

# When a round follows at once, the last deal's score and then the standings each get this long.
# Together they must be well within the time that a table waits for its players.
GLANCE_SECONDS = 3.0
_MOST_STANDINGS = 200


class TournamentPage(TextPage[None]):
    back_label = ""

    def __init__(self, session: Session, game: Game, view: pb.TournamentView, plays: bool) -> None:
        """Unless it `plays`, it only shows the standings, even to an entrant."""
        super().__init__(session, tournaments.title(view.tournament, game))
        self._game, self._plays, self._client = game, plays, session.client
        self._view, self._received_at = view, time.monotonic()
        self._code = view.tournament.code
        self._table_id = ""  # the last that was opened
        self._ended_table_id = ""  # the last whose end the player saw
        self._table: Worker[None] | None = None
        self._stepped_out = False  # of that table, while it is still in play
        self._shuffle = BLANK
        self._is_connected = True

    async def while_open(self) -> None:
        self.set_interval(1, self._tick)
        # On its own client, so that trouble here is not reported as trouble at the table.
        client = self.session.account.server.async_client(self._note_connection, math.inf)
        async with client, aclosing(client.watch_tournament(self._code)) as views:
            async for view in views:
                self._view, self._received_at = view, time.monotonic()
                self.heading = tournaments.title(view.tournament, self._game)
                self.redraw()
                if self._plays:
                    await self._follow(view)

    async def before_quit(self) -> None:
        if self._is_expected():
            how = tournaments.how_to_return(self.session.account.server, self._code)
            self.session.parting_words.append(f"Your place is kept; {how}")

    def status(self) -> str:
        return f"{super().status()} · code {self._code}"

    def draw_text(self, width: int) -> Block:
        view = self._view
        is_out = self._plays and not view.HasField("entry")
        own = "You are not entered." if is_out else tournaments.own_line(view)
        return [
            *wrapped(text(tournaments.plan_line(view.tournament, self._game), FAINT), width),
            *wrapped(text(own, ACCENT), width),
            *wrapped(self._shuffle, width),
            BLANK,
            *(self._draw_standings(width) if view.rounds else self._draw_entrants(width)),
        ]

    def draw_notice(self, width: int) -> Block:
        state = tournaments.progress_line(
            self._view.tournament, time.monotonic() - self._received_at
        )
        if self._plays and self._view.entry.HasField("reservation"):
            state = tournaments.table_line(self._view)
        if not self._is_connected:
            state = "Connection lost. Trying again; your place is kept."
        return [*wrapped(text(state, STRONG), width), *super().draw_notice(width)]

    def keys(self) -> list[Key]:
        view, tournament = self._view, self._view.tournament
        organises = view.is_organiser and not tournaments.is_over(tournament)
        can_return = self._stepped_out and view.entry.HasField("reservation")
        can_join = not (self._is_expected() or tournaments.is_over(tournament))
        pause = partial(self._client.update_tournament, self._code, paused=not tournament.paused)
        return [
            Key("enter", "your table", lambda: self._go_to(view.entry.reservation), can_return),
            Key(
                "s",
                "start the round",
                partial(self._client.start_round, self._code),
                organises and not tournament.tables_in_play,
            ),
            Key("p", "resume" if tournament.paused else "pause", pause, organises),
            Key("v", "review your last match", self._review, bool(self._ended_table_id)),
            Key("j", "join", self._join, can_join),
            Key("n", "change your name", partial(ask_for_name, self), self._is_expected()),
        ]

    def common_keys(self) -> list[Key]:
        # From the menu, nothing would take the player to their next table.
        away = (
            Key("x", "leave", self._leave)
            if self._is_expected()
            else Key("escape", "menu", self.close)
        )
        rules = table_rules_key(self, self._view.tournament.settings.table)
        return [rules, away, *super().common_keys()]

    def _draw_entrants(self, width: int) -> Block:
        server, lines = self.session.account.server, []
        if self._view.is_organiser:
            for words in [*tournament_invitation(server, self._code), ""]:
                style = ACCENT if words.startswith(" ") else PLAIN
                lines += wrapped(text(words, style), width) or [BLANK]
        names = [text(each.name, STRONG) for each in self._view.standings[-_MOST_STANDINGS:]]
        return [*lines, text("Entered:", FAINT), *flowed(names, width)] if names else lines

    def _draw_standings(self, width: int) -> Block:
        view, lines = self._view, [text(tournaments.STANDINGS_HEADING, FAINT)]
        for position, standing in enumerate(view.standings):
            is_own = standing.entrant == view.entry.standing.entrant
            if is_own or position < _MOST_STANDINGS:
                words = tournaments.standing_line(standing, is_own=is_own)
                lines.append(shortened(text(words, STRONG if is_own else PLAIN), width))
        for label, table in tournaments.tables_of(view).items():
            for each in table.corrections:
                note = text(f"Table {label} was corrected: {each.note}", FAINT)
                lines += [BLANK, *wrapped(note, width)]
        return lines

    def _is_expected(self) -> bool:
        view = self._view
        return (
            self._plays
            and tournaments.is_entered(view)
            and not tournaments.is_over(view.tournament)
        )

    def _is_at_table(self) -> bool:
        return self._table is not None and not self._table.is_finished

    def _note_connection(self, connected: bool) -> None:
        self._is_connected = connected
        self.redraw()

    def _tick(self) -> None:
        if self._view.tournament.HasField("next_round_in_ms"):
            self.redraw()

    async def _follow(self, view: pb.TournamentView) -> None:
        entry = view.entry
        if not tournaments.is_entered(view):
            await self._close_table()
        elif entry.HasField("reservation") and entry.reservation.table_id != self._table_id:
            if self._is_at_table():
                await asyncio.sleep(GLANCE_SECONDS)
                await self._close_table()
                await asyncio.sleep(GLANCE_SECONDS)
            self._go_to(entry.reservation)
        elif entry.standing.status == pb.ENTRANT_STATUS_ABSENT and self._is_expected():
            await self._client.join_tournament(self._code)

    def _go_to(self, place: Reservation) -> None:
        if not self._stepped_out:
            self.app.bell()
        self._table_id, self._stepped_out = place.table_id, False
        self._table = self.run_worker(self._play(place))

    async def _close_table(self) -> None:
        await cancel_and_wait([self._table] if self._table else [])

    async def _play(self, place: Reservation) -> None:
        checker = ShuffleChecker(self._client, self.session.account, place.table_id)
        try:
            async with await checker.sit(place.commitment, extras=EXTRAS) as seat:
                playback = Playback(self.session, checker, seat.updates(), seat)
                page, tournament = (
                    TablePage(self.session, self._game, playback),
                    self._view.tournament,
                )
                page.heading = tournaments.round_name(tournament, tournament.round)
                try:
                    await self.open(page)
                finally:
                    if seat.result and self.is_attached:
                        self._ended_table_id = place.table_id
                        self.run_worker(self._check_shuffle(checker, place.table_id))
                self._stepped_out = not seat.result
        except EXPECTED_ERRORS as error:
            self._stepped_out = True
            self.show_error(error)
        self.redraw()

    async def _check_shuffle(self, checker: ShuffleChecker, table_id: str) -> None:
        verified, words = await checker.check()
        marks = {True: text("✓ ", GOOD), False: text("✗ ", BAD), None: BLANK}
        self._shuffle = line(marks[verified], text(words, FAINT))
        if verified is False:
            self.session.failure = NotVerified(self.session.account.server, table_id)
        self.redraw()

    async def _review(self) -> None:
        await self.open(ReviewPage(self.session, self._game, self._ended_table_id))

    async def _join(self) -> None:
        await self._client.join_tournament(self._code)
        self._plays = True
        # For one who was entered already, no new view will come.
        if (entry := self._view.entry).HasField("reservation") and not self._is_at_table():
            self._go_to(entry.reservation)

    async def _leave(self) -> None:
        cost = "Your results stand, and you may join again."
        if await confirm(self, "Leave the tournament?", "Stay", "Leave", cost):
            await self._client.leave_tournament(self._code)
            self.close()
