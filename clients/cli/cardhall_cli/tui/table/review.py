"""The review of a finished match, and each of its moves on the table as it stood."""

from collections.abc import Sequence
from functools import partial

from cardhall.v1.games_pb2 import Game
from cardhall.v1.reviews_pb2 import Review, ReviewedMove
from cardhall.v1.table_pb2 import Update
from cardhall_cli import reviews
from cardhall_cli.tui.drawing.blocks import hanging
from cardhall_cli.tui.drawing.cards import card_text, with_symbol
from cardhall_cli.tui.drawing.lines import BLANK, Block, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, BAD, FAINT, GOOD, STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.menu import Menu, Row
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.areas import AreaRenderer
from cardhall_cli.tui.table.layout import TableRenderer
from cardhall_cli.tui.table.move_builder import MoveBuilder, cards_of, hand_cards
from cardhall_cli.tui.table.playback import EXTRAS
from cardhall_cli.tui.table.sorting import preferred_order

Position = tuple[ReviewedMove, Update]  # a move, and the table just before it


class ReviewPage(Menu[None]):
    enter_label = "see the table"

    def __init__(self, session: Session, game: Game, table_id: str) -> None:
        super().__init__(session, f"{game.name}: review")
        self._game, self._table_id = game, table_id
        self._review = Review()
        self._rows: list[Row] = []

    async def while_open(self) -> None:
        client = self.session.client
        review = await client.review(self._table_id, self._show)
        steps = [s async for s in client.steps(self._table_id, seat=review.seat, extras=EXTRAS)]
        positions = list(reviews.with_tables(review.moves, iter(steps)))
        numbers = {move.index: number for number, move in enumerate(review.moves)}
        sections = {
            "Costliest mistakes": reviews.worst_mistakes(review),
            "Every choice": review.moves,
        }
        self._rows = [
            self._row(positions, numbers[move.index], None if place else title)
            for title, moves in sections.items()
            for place, move in enumerate(moves)
        ]
        self._show(review)

    def rows(self) -> Sequence[Row]:
        return self._rows

    def draw_intro(self, width: int) -> Block:
        review = self._review
        if not review.ready:
            progress = f" {review.done} of {review.total}" if review.total else ""
            leaving = text("You may leave: the review carries on.", FAINT)
            return [text(f"Reviewing your moves…{progress}", STRONG), leaving]
        summary = reviews.summary_lines(review)
        if review.unjudged:
            summary.append(reviews.unjudged_line(review))
        lines = [strip for words in summary for strip in wrapped(text(words, STRONG), width)]
        if not review.moves:
            return lines
        title, *plot = reviews.chance_lines(review, width)
        return [*lines, BLANK, text(title, FAINT), *map(text, plot)]

    def _show(self, review: Review) -> None:
        self._review = review
        self.redraw()

    def _row(self, positions: Sequence[Position], number: int, section: str | None) -> Row:
        move, _ = positions[number]
        played = " ".join(map(with_symbol, move.move.text.split()))
        better = f"  (a mistake: {move.best_chance:.1%} was possible)" if move.mistake else ""
        return Row(
            f"Deal {move.deal}, choice {number + 1}",
            lambda: self.open(PositionPage(self.session, self._game, positions, number)),
            f"{move.chance:>6.1%}  {played}{better}",
            section=section,
        )


class PositionPage(BasePage[None]):
    def __init__(
        self, session: Session, game: Game, positions: Sequence[Position], number: int
    ) -> None:
        super().__init__(session, f"{game.name}: review")
        self._game, self._positions, self._number = game, positions, number

    def status(self) -> str:
        move, _ = self._positions[self._number]
        return f"deal {move.deal} · choice {self._number + 1} of {len(self._positions)}"

    def draw(self, width: int, height: int) -> Block:
        _, before = self._positions[self._number]
        builder = MoveBuilder(self._game.verbs)
        order = preferred_order(before, self.session.preferences.order)
        builder.set_hand(hand_cards(cards_of(order)))
        builder.cursor = -1  # on no card
        areas = AreaRenderer(before, self.session.look, None, (), 0)
        return TableRenderer(areas, builder, before.events).draw(width, height)

    def draw_notice(self, width: int) -> Block:
        move, _ = self._positions[self._number]
        style = BAD if move.mistake else GOOD if move.move == move.best else ACCENT
        lines = wrapped(text(reviews.verdict(move), style), width)
        for label, outlook in reviews.outlooks(move):
            lines += hanging(text(label, STRONG), card_text(outlook, self.session.look), width)
        return lines

    def keys(self) -> list[Key]:
        has_several = len(self._positions) > 1
        return [
            Key("left", "", partial(self._step, -1), has_several),
            Key("right", "other choices", partial(self._step, 1), has_several),
            Key("escape", "back", self.close),
        ]

    def _step(self, by: int) -> None:
        self._number = (self._number + by) % len(self._positions)
