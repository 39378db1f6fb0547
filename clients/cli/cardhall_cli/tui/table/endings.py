"""The screens that end a deal and a match."""

import asyncio
from collections.abc import Sequence

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import Update
from cardhall_cli.failures import Failure
from cardhall_cli.ratings import await_rating_change
from cardhall_cli.shuffle_check import ShuffleChecker
from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    beside,
    flowed,
    hanging,
    indented,
    line,
    text,
    wrapped,
)
from cardhall_cli.tui.drawing.cards import in_a_strip
from cardhall_cli.tui.drawing.look import ACCENT, BAD, FAINT, GOOD, PLAIN, STRONG
from cardhall_cli.tui.page import Key
from cardhall_cli.tui.pages.rematches import RematchNotice
from cardhall_cli.tui.pages.sheet import Sheet
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.log import draw_event
from cardhall_cli.wording import CUT_SHORT, name_of, ordinal, rating_moved

_LONGEST_LOOK_SECONDS = 12


class DealEnd(Sheet[None]):
    """Tells the last moves one by one, and then the scores."""

    def __init__(
        self, session: Session, game: Game, events: Sequence[Event], update: Update, can_wait: bool
    ) -> None:
        super().__init__(session, f"{game.name}: the deal is over")
        self._game, self._update, self._can_wait = game, update, can_wait
        self._scores = [event for event in events if event.kind == "scored"]
        *story, self._ending = (event for event in events if event.kind not in ("scored", "dealt"))
        self._story = [event for event in story if event.kind != "chat"]
        self._told = 1 if can_wait and not update.reset else len(self._story)

    async def live(self) -> None:
        while self._is_telling():
            await asyncio.sleep(PACES[self.session.preferences.pace])
            self._tell_up_to(self._told + 1)
        self._tell_up_to(self._told)
        if not self._can_wait:  # the next deal has begun, and its clock with it
            clock = self._update.table.settings.turn_seconds
            await asyncio.sleep(min(clock / 4 or _LONGEST_LOOK_SECONDS, _LONGEST_LOOK_SECONDS))
            self.close()

    def write(self, width: int) -> Block:
        story = [
            strip for event in self._story[: self._told] for strip in self._told_of(event, width)
        ]
        if self._is_telling():
            return story
        ending = [strip.apply_style(ACCENT) for strip in self._told_of(self._ending, width)]
        scores = [strip for event in self._scores for strip in self._score(event, width)]
        return [*story, BLANK, *ending, *scores, BLANK, *self._totals(width)]

    def keys(self) -> list[Key]:
        if self._is_telling():
            return [Key("enter", "show all", lambda: self._tell_up_to(len(self._story)))]
        label = "standings" if self._update.HasField("result") else "next deal"
        return [Key("enter", label, self.close), Key("escape", "", self.close)]

    def standing_keys(self) -> list[Key]:
        return [*self.scrolling_keys(), Key("q", "quit", self.quit)]

    def draw_notice(self, width: int) -> Block:
        return [] if self._can_wait else [text("The table plays on: this closes by itself.", FAINT)]

    def _is_telling(self) -> bool:
        return self._told < len(self._story)

    def _tell_up_to(self, count: int) -> None:
        self._told = count
        self.redraw()
        self.call_after_refresh(self.scroll_to_end)

    def _told_of(self, event: Event, width: int) -> Block:
        return draw_event(event, self._update.table, self.session.look, width)

    def _score(self, event: Event, width: int) -> Block:
        is_gain = (event.amount < 0) == self._game.lowest_wins
        style = STRONG if not event.amount else GOOD if is_gain else BAD
        is_own = self._update.HasField("seat") and event.seat == self._update.seat
        change = f"{event.amount:+}" if event.amount else "0"
        head = line(text("▶" if is_own else " ", ACCENT), text(f"{change:>5}  ", style))
        room = width - head.cell_length
        lines = self._told_of(event, room)
        cards = in_a_strip(event.cards, self.session.look)
        if cards.cell_length:
            lines = [*lines[:-1], *flowed([lines[-1], cards], room)]
        return beside([[head], lines])

    def _totals(self, width: int) -> Block:
        occupants, seats = self._update.table.occupants, self._update.view.seats
        totals = [
            line(f"{occupant.name} ", text(str(area.counters[0].value), STRONG))
            for occupant, area in zip(occupants, seats, strict=False)
            if area.counters
        ]
        best = "lowest" if self._game.lowest_wins else "highest"
        title = text(f"{self._game.total_unit.capitalize()} now ({best} wins):", FAINT)
        return flowed([title, *totals], width)


class MatchEnd(Sheet[bool], RematchNotice[bool]):
    """Closes with True for a rematch."""

    def __init__(self, session: Session, game: Game, last: Update, checker: ShuffleChecker) -> None:
        super().__init__(session, f"{game.name}: the match is over")
        self._game, self._last, self._checker = game, last, checker
        self._shuffle = text("Checking the shuffle…", FAINT)
        self._rating = text(
            "Fetching your rating…" * (last.table.rated and last.HasField("seat")), FAINT
        )

    async def live(self) -> None:
        await asyncio.gather(self._check_shuffle(), self._fetch_rating())

    def write(self, width: int) -> Block:
        export = self.session.account.server.command("export", self._last.table.id)
        return [
            *wrapped(text(self._headline(), ACCENT), width),
            BLANK,
            *indented(self._standings(), 1),
            BLANK,
            *wrapped(self._rating, width),
            *wrapped(self._shuffle, width),
            BLANK,
            text("To go through it again with every hand open:", FAINT),
            *hanging(text("  "), text(f"{export} > match.json"), width),
            text("  cardhall replay match.json"),
        ]

    def keys(self) -> list[Key]:
        rematch = [Key("r", "rematch", lambda: self.close(True))] * self._last.HasField("seat")
        return [*rematch, Key("escape", "menu", self.close)]

    def standing_keys(self) -> list[Key]:
        return [*self.scrolling_keys(), Key("q", "quit", self.quit)]

    def draw_notice(self, width: int) -> Block:
        return self.draw_request("press r to join", width, self._last.table.id)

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

    def _standings(self) -> Block:
        last, result = self._last, self._last.result
        seats = sorted(range(len(result.places)), key=result.places.__getitem__)
        own = last.seat if last.HasField("seat") else None

        def column(title: str, cells: Sequence[str], *, numbers: bool = False) -> Block:
            widest = max(map(len, [title, *cells])) if numbers else 0
            styles = (STRONG if seat == own else PLAIN for seat in seats)
            rows = (
                text(cell.rjust(widest), style) for cell, style in zip(cells, styles, strict=True)
            )
            return [text(title.rjust(widest), FAINT), *rows]

        figures = [(self._game.total_unit, result.totals)]
        figures += [(tally.name, tally.values) for tally in result.tallies]
        names = [name_of(last.table.occupants[seat]) + " (you)" * (seat == own) for seat in seats]
        columns = [
            column("", [ordinal(result.places[seat]) for seat in seats]),
            column("", names),
            *(
                column(title.capitalize(), [str(values[seat]) for seat in seats], numbers=True)
                for title, values in figures
            ),
        ]
        return beside(columns, 3) if seats else []

    async def _check_shuffle(self) -> None:
        verified, words = await self._checker.check()
        marks = {True: text("✓ ", GOOD), False: text("✗ ", BAD), None: BLANK}
        self._shuffle = line(marks[verified], text(words, STRONG))
        if verified is False:
            export = self.session.account.server.command("export", self._last.table.id)
            failure = Failure(f"a match did not pass its check; keep its record with: {export}")
            self.session.failure = failure
        self.redraw()

    async def _fetch_rating(self) -> None:
        if change := await await_rating_change(self.session.client, self._last):
            self._rating = line("Your rating: ", text(rating_moved(change), STRONG))
        elif self._rating.cell_length:
            self._rating = text("Your new rating is not in yet: your history will show it.")
        self.redraw()
