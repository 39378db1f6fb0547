"""The pages that end a deal and a match."""

import asyncio
from collections.abc import Sequence

from rich.table import Column, Table

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import Update
from cardhall_cli.ratings import await_rating_change
from cardhall_cli.rematches import await_series, series_lines
from cardhall_cli.requests import Rematch
from cardhall_cli.seats import own_seat
from cardhall_cli.shuffle_check import NotVerified, ShuffleChecker
from cardhall_cli.text import capitalised
from cardhall_cli.tui.drawing.blocks import beside, flowed, hanging, indented
from cardhall_cli.tui.drawing.cards import inline_cards
from cardhall_cli.tui.drawing.lines import BLANK, Block, as_rich, line, render, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.pages.rematches import RematchNotice
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.log import draw_event
from cardhall_cli.tui.table.review import ReviewPage
from cardhall_cli.wording import CUT_SHORT, label_for, name_of, ordinal, rating_moved

_MAX_SECONDS_OPEN = 12


class DealEndPage(TextPage[None], RematchNotice[None]):
    """Shows the deal's last events one by one, and then the scores."""

    back_label = ""

    def __init__(
        self, session: Session, game: Game, events: Sequence[Event], update: Update, waits: bool
    ) -> None:
        """If the table `waits`, the page stays until the player closes it."""
        super().__init__(session, f"{game.name}: the deal is over")
        self._game, self._update, self._waits = game, update, waits
        self._scores = [event for event in events if event.kind == "scored"]
        *self._events, self._ending = (
            event for event in events if event.kind not in ("scored", "dealt", "chat")
        )
        self._shown = 1 if waits and not update.reset else len(self._events)

    async def while_open(self) -> None:
        while self._shown < len(self._events):
            await asyncio.sleep(PACES[self.session.preferences.pace])
            self._show(self._shown + 1)
        self._show(self._shown)
        if not self._waits:  # the next deal has begun, and its clock is running
            clock = self._update.table.settings.turn_seconds
            await asyncio.sleep(min(clock / 4 or _MAX_SECONDS_OPEN, _MAX_SECONDS_OPEN))
            self.close()

    def draw_text(self, width: int) -> Block:
        lines = [
            strip for each in self._events[: self._shown] for strip in self._event(each, width)
        ]
        if self._shown < len(self._events):
            return lines
        ending = [strip.apply_style(ACCENT) for strip in self._event(self._ending, width)]
        scores = [strip for event in self._scores for strip in self._score(event, width)]
        return [*lines, BLANK, *ending, *scores, BLANK, *self._totals(width)]

    def keys(self) -> list[Key]:
        if self._shown < len(self._events):
            return [Key("enter", "show all", lambda: self._show(len(self._events)))]
        label = "standings" if self.is_between_matches() else "next deal"
        return [Key("enter", label, self.close), Key("escape", "", self.close)]

    def is_between_matches(self) -> bool:
        return self._update.HasField("result")

    def draw_notice(self, width: int) -> Block:
        if self.is_between_matches():
            return self.draw_request("press r at the standings", width, self._update.table.id)
        return [] if self._waits else [text("The table plays on: this closes by itself.", FAINT)]

    def _show(self, count: int) -> None:
        self._shown = count
        self.redraw()
        self.call_after_refresh(self.scroll_to_end)

    def _event(self, event: Event, width: int) -> Block:
        return draw_event(event, self._update.table, self.session.look, width)

    def _score(self, event: Event, width: int) -> Block:
        is_gain = (event.amount < 0) == self._game.lowest_wins
        style = STRONG if not event.amount else GOOD if is_gain else BAD
        marker = "▶" if event.seat == own_seat(self._update) else " "
        change = f"{event.amount:+}" if event.amount else "0"
        head = line(text(marker, ACCENT), text(f"{change:>5}  ", style))
        room = width - head.cell_length
        lines = self._event(event, room)
        look = self.session.look
        cards = [
            line(text(f"{each.label} ", FAINT), inline_cards(each.cards, look))
            for each in event.sets
        ]
        last = flowed([*lines[-1:], *(cards or [inline_cards(event.cards, look)])], room)
        return beside([[head], lines[:-1] + last])

    def _totals(self, width: int) -> Block:
        view, when = self._ending.end.view, "now"
        if not self._ending.HasField("end"):  # an older server has only the next deal's totals
            view = self._update.view
            when = "now" if self.is_between_matches() else f"in deal {view.deal}"
        totals = [
            line(f"{occupant.name} ", text(str(counter.value), STRONG))
            for occupant, area in zip(self._update.table.occupants, view.seats, strict=False)
            for counter in area.counters
            if counter.name == "total"
        ]
        best = "lowest" if self._game.lowest_wins else "highest"
        title = text(f"{_title(self._game, self._game.total_unit)} {when} ({best} wins):", FAINT)
        return flowed([title, *totals], width)


class MatchEndPage(TextPage[Rematch], RematchNotice[Rematch]):
    back_label = "menu"

    def __init__(self, session: Session, game: Game, last: Update, checker: ShuffleChecker) -> None:
        super().__init__(session, f"{game.name}: the match is over")
        self._game, self._last, self._checker = game, last, checker
        self._export = session.account.server.command("export", last.table.id)
        self._shuffle = text("Checking the shuffle…", FAINT)
        is_rated = last.table.rated and last.HasField("seat")
        self._rating = text("Fetching your rating…", FAINT) if is_rated else BLANK
        self._series: Block = []

    async def while_open(self) -> None:
        await asyncio.gather(self._check_shuffle(), self._fetch_rating(), self._fetch_series())

    def draw_text(self, width: int) -> Block:
        return [
            *wrapped(text(self._headline(), ACCENT), width),
            BLANK,
            *indented(self._standings(width - 1), 1),
            BLANK,
            *self._series,
            *wrapped(self._rating, width),
            *wrapped(self._shuffle, width),
            BLANK,
            text("To go through it again with every hand open:", FAINT),
            *hanging(text("  "), text(f"{self._export} > match.json"), width),
            text("  cardhall replay match.json"),
        ]

    def keys(self) -> list[Key]:
        table_id, played = self._last.table.id, self._last.HasField("seat")
        same, changed = Rematch(table_id), Rematch(table_id, with_changes=True)
        return [
            Key("r", "rematch", lambda: self.close(same), enabled=played),
            Key("c", "rematch with changes", lambda: self.close(changed), enabled=played),
            Key("v", "review your moves", self._review, enabled=played),
        ]

    def draw_notice(self, width: int) -> Block:
        return self.draw_request("press r to join", width, self._last.table.id)

    async def _review(self) -> None:
        await self.open(ReviewPage(self.session, self._game, self._last.table.id))

    def _headline(self) -> str:
        last, places = self._last, self._last.result.places
        if last.table.status in CUT_SHORT:
            return f"The match was {CUT_SHORT[last.table.status]}."
        if not (last.HasField("seat") and places):
            return "Final standings"
        place = places[last.seat]
        if list(places).count(place) > 1:
            return f"You share {ordinal(place)} place."
        return "★ You win! ★" if place == 1 else f"You come {ordinal(place)} of {len(places)}."

    def _standings(self, width: int) -> Block:
        result, own = self._last.result, own_seat(self._last)
        figures = {self._game.total_unit: result.totals}
        figures |= {tally.name: tally.values for tally in result.tallies}
        columns = [
            Column(as_rich(text(_title(self._game, name))), justify="right") for name in figures
        ]
        table = Table("", "", *columns, box=None, padding=(0, 3, 0, 0), header_style=FAINT)
        for seat in sorted(range(len(result.places)), key=result.places.__getitem__):
            name = name_of(self._last.table.occupants[seat]) + (" (you)" if seat == own else "")
            place, style = ordinal(result.places[seat]), STRONG if seat == own else PLAIN
            numbers = (str(values[seat]) for values in figures.values())
            table.add_row(place, as_rich(text(name)), *numbers, style=style)
        return render(table, width) if result.places else []

    async def _check_shuffle(self) -> None:
        verified, words = await self._checker.check()
        marks = {True: text("✓ ", GOOD), False: text("✗ ", BAD), None: BLANK}
        self._shuffle = line(marks[verified], text(words, STRONG))
        if verified is False:
            self.session.failure = NotVerified(self.session.account.server, self._last.table.id)
        self.redraw()

    async def _fetch_series(self) -> None:
        series = await await_series(self.session.client, self._last.table.id)
        if lines := series_lines(self._game, series):
            self._series = [text(lines[0], STRONG), *map(text, lines[1:]), BLANK]
            self.redraw()

    async def _fetch_rating(self) -> None:
        if change := await await_rating_change(self.session.client, self._last):
            self._rating = line("Your rating: ", text(rating_moved(change), STRONG))
        elif self._rating.cell_length:
            self._rating = text("Your new rating is not in yet: your history will show it.")
        self.redraw()


def _title(game: Game, name: str) -> str:
    return capitalised(label_for(game, name))
