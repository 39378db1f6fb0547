"""A review, in lines of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from cardhall.v1.play_pb2 import Step
from cardhall.v1.reviews_pb2 import Review, ReviewedMove
from cardhall.v1.table_pb2 import Update
from cardhall_cli.json_form import fields_of
from cardhall_cli.plain.descriptions import hand_lines, table_lines
from cardhall_cli.text import counted

_MISTAKES_SHOWN = 3
_PLOT_ROWS = 4
_WIDEST_PLOT = 60
_AXIS_WIDTH = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"


@contextmanager
def progress_bar() -> Iterator[Callable[[Review], None]]:
    """It is drawn only on a terminal."""
    screen = Console(stderr=True)
    columns = "Reviewing your moves", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("", visible=False)
        yield lambda review: bar.update(
            task, completed=review.done, total=review.total, visible=True
        )


def move_fields(move: ReviewedMove) -> dict[str, Any]:
    return fields_of(move) | {"move": move.move.text, "best": move.best.text}


def unjudged_line(review: Review) -> str:
    return f"The bot failed on {counted(review.unjudged, 'move')}: ask again later."


def summary_lines(review: Review) -> list[str]:
    if not review.moves:
        return [] if review.unjudged else ["You had no choice to make in this match."]
    agreed = sum(each.move == each.best for each in review.moves)
    mistakes = [each for each in review.moves if each.mistake]
    cost = f", which cost {_points(sum(each.loss for each in mistakes))} in all"
    return [
        f"You had {counted(len(review.moves), 'choice')}. The hard bot agrees with {agreed}.",
        f"{counted(len(mistakes), 'mistake')}{cost}." if mistakes else "No clear mistake.",
    ]


def chance_lines(review: Review, columns: int) -> list[str]:
    chances = [each.chance for each in review.moves]
    if review.HasField("outcome"):
        chances.append(review.outcome)
    width = min(columns - _AXIS_WIDTH - 1, _WIDEST_PLOT)
    return ["Your chance of winning, move by move:", *plot_lines(chances, max(width, 1))]


def plot_lines(chances: Sequence[float], width: int) -> list[str]:
    """Bars from 0 to 100%. The last column is the last chance."""
    shown = [chances[((column + 1) * len(chances) - 1) // width] for column in range(width)]
    heights = [round(chance * _PLOT_ROWS * 8) for chance in shown]
    labels = {_PLOT_ROWS - 1: "100%", 0: "0%"}
    return [
        f"{labels.get(row, ''):>{_AXIS_WIDTH - 2}} │"
        + "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights).rstrip()
        for row in reversed(range(_PLOT_ROWS))
    ]


def worst_mistakes(review: Review) -> list[ReviewedMove]:
    """In the order in which they were made."""
    mistakes = sorted((each for each in review.moves if each.mistake), key=lambda each: -each.loss)
    return sorted(mistakes[:_MISTAKES_SHOWN], key=lambda each: each.index)


def with_tables(
    moves: Iterable[ReviewedMove], steps: Iterator[Step]
) -> Iterator[tuple[ReviewedMove, Update]]:
    """Each move, with the table as it stood before it. No step past the last move is read."""
    made, before, after = 0, Update(), Update()
    for move in moves:
        while made <= move.index and (step := next(steps, None)):
            made, before, after = made + len(step.moves), after, step.update
        yield move, before


def mistake_lines(move: ReviewedMove, before: Update) -> list[str]:
    return [
        f"Deal {move.deal}, step {move.step}: {_cost(move)}",
        *table_lines(before),
        *hand_lines(before),
        *(f"  {label}{outlook}" for label, outlook in outlooks(move)),
    ]


def verdict(move: ReviewedMove) -> str:
    if move.move == move.best:
        return "The hard bot agrees."
    if move.mistake:
        return f"A mistake: it {_cost(move)}."
    return "The hard bot prefers another move, but yours is not clearly worse."


def outlooks(move: ReviewedMove) -> list[tuple[str, str]]:
    """A label and a chance for the player's move, and for `hard`'s if that is another."""
    reason = f" ({move.reason})" if move.reason else ""
    own = f"{move.chance:>5.1%} to win after {move.move.text}"
    if move.move == move.best:
        return [("You:    ", own + reason)]
    best = f"{move.best_chance:>5.1%} to win after {move.best.text}{reason}"
    return [("You:    ", own), ("Better: " if move.mistake else "Bot:    ", best)]


def list_lines(review: Review) -> list[str]:
    lines = ["Deal  Step  Chance  Cost   Move"]
    for each in review.moves:
        agreed, mark = each.move == each.best, "?" if each.mistake else " "
        cost = "" if agreed else f"{100 * each.loss:.1f}"
        other = "" if agreed else f"  (hard: {each.best.text})"
        figures = f"{each.deal:>4}  {each.step:>4}  {each.chance:>6.1%}  {cost:>4}{mark}"
        lines.append(f"{figures}  {each.move.text}{other}")
    return lines


def _cost(move: ReviewedMove) -> str:
    return f"cost {_points(move.loss)}, give or take {100 * 2 * move.noise:.1f}"


def _points(loss: float) -> str:
    return f"{100 * loss:.1f} percentage points"
