"""What one seat knows, in plain numbers.

A card is its power: 0 for the lowest three, up to 51 for the highest two. A play is one integer,
which holds its kind, its power, and a bit for each place in the hand that it uses.
"""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from cardhall_games.big_two.ranking import Kind
from cardhall_games.big_two.state import LONG_HAND_SIZE, HouseRules

POWERS, RANKS = 52, 13
MOST_CARDS = LONG_HAND_SIZE + 1
SINGLE, PAIR, TRIPLE, RUN, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, RUNNING_FLUSH = map(int, Kind)
NO_PLAY = 0  # a pass, or an empty table

# What is noted of each seat.
NOTES_A_SEAT = 10
HELD, HAS_PASSED = 0, 1
# These are heights, or 0 for none.
PASSED_SINGLE, PASSED_PAIR, PASSED_TRIPLE, PASSED_FIVE, LAST_SINGLE, LAST_LEAD = range(2, 8)
SKIPPED = 8  # a bit for each power that it would have played by now, if it were greedy
HOLDS_BACK = 9  # whether it has since played such a card


class Rules(NamedTuple):
    """The house rules that still matter once cards are powers."""

    packs: int
    pass_locks_out: int
    heavy_penalties: int
    same_kind: int
    bombs: int
    guard_last_card: int
    no_triples: int
    no_flushes: int
    flushes_by_rank: int


def rules_of(house: HouseRules) -> Rules:
    return Rules(
        packs=house.packs,
        pass_locks_out=house.pass_locks_out,
        heavy_penalties=house.heavy_penalties,
        same_kind=house.same_kind,
        bombs=house.bombs,
        guard_last_card=house.guard_last_card,
        no_triples=not house.triples,
        no_flushes=house.flushes == "none",
        flushes_by_rank=house.flushes == "by_rank",
    )


class Knowledge(NamedTuple):
    rules: Rules
    seat: int
    seats: int
    hand: Sequence[int]  # lowest first
    plays: Sequence[int]  # every play in the hand, legal now or not
    unseen: Sequence[int]  # by power, how many copies
    notes: Sequence[int]  # NOTES_A_SEAT for each seat in turn
    table: int  # the play to beat
    played_by: int
    bonus: float  # the points that this seat would give to go out first


def make_play(kind: int, power: int, places: int) -> int:
    return (kind << 6 | power) << MOST_CARDS | places


def places_of(play: int) -> int:
    return play & (1 << MOST_CARDS) - 1


def power_of(play: int) -> int:
    return play >> MOST_CARDS & 63


def kind_of(play: int) -> int:
    return play >> MOST_CARDS + 6 & 7


def shape_of(play: int) -> int:
    """0 for a single, 1 for a pair, 2 for a triple and 3 for five cards."""
    return min(kind_of(play), RUN)


def size_of(play: int) -> int:
    return kind_of(play) + 1 if kind_of(play) < RUN else 5


def height_of(play: int) -> int:
    """From 1 up, roughly in order among the plays of one size."""
    return 1 + power_of(play) + POWERS * max(0, kind_of(play) - RUN)


def note_pass(notes: MutableSequence[int], seat: int, table: int) -> None:
    """Keeps the weakest play of each size that the seat has passed on."""
    at = seat * NOTES_A_SEAT + PASSED_SINGLE + shape_of(table)
    if not notes[at] or height_of(table) < notes[at]:
        notes[at] = height_of(table)
    if kind_of(table) == SINGLE:
        notes[seat * NOTES_A_SEAT + SKIPPED] |= _between(power_of(table), POWERS)


def note_play(notes: MutableSequence[int], seat: int, play: int, powers: int, table: int) -> None:
    """`powers` has a bit for each card of the play."""
    own = seat * NOTES_A_SEAT
    if powers & notes[own + SKIPPED]:
        notes[own + HOLDS_BACK] = 1
    if table == NO_PLAY:
        notes[own + SKIPPED] |= (powers & -powers) - 1
    elif kind_of(play) == SINGLE:
        notes[own + SKIPPED] |= _between(power_of(table), power_of(play))
    if height_of(play) > notes[own + PASSED_SINGLE + shape_of(play)]:
        notes[own + PASSED_SINGLE + shape_of(play)] = 0  # they had passed by choice
    if kind_of(play) == SINGLE:
        notes[own + LAST_SINGLE] = height_of(play)
    if table == NO_PLAY and kind_of(play) < RUN:
        notes[own + LAST_LEAD] = height_of(play)


def _between(low: int, high: int) -> int:
    """A bit for each power above `low` and below `high`."""
    return (1 << high) - (2 << low)
