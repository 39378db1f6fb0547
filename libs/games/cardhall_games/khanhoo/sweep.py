"""Finds the best melds of more cards than a hand holds, up to the whole pack.

So many cards hold too many choices of sets to try each. The sweep goes from the aces up to the
nines, through positions: the cards not yet passed, and the lengths of the sequences under way.
There are only some thousands of them, and an A* search visits the promising ones.

It counts a surplus, in thirds of a point, over what the cards would make in sequences of three.
A card in such a sequence has a surplus of 0, and one that is loose or lengthens a sequence has -1.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from cardhall_games.cards import Card, Suit
from cardhall_games.khanhoo.melds import COURTS
from cardhall_games.khanhoo.pack import (
    FACES,
    JOKER,
    ONE,
    PICTURES,
    RANKS,
    SUITS,
    Tally,
    copies,
    mask,
    size,
    tally,
)
from cardhall_games.khanhoo.solver import (
    KHANHOO_CARDS,
    MOST_CARDS,
    MOST_POINTS,
    PICTURE_CARDS,
    RANK_CARDS,
    Melds,
    Selection,
)

# A tally and, above it for each suit, how many open sequences have one, two and more cards.
Position = int
_OPEN_SHIFT = {suit: 2 * len(FACES) + 6 * place for place, suit in enumerate(SUITS)}
_OPEN_BITS = {suit: 0b111111 << shift for suit, shift in _OPEN_SHIFT.items()}

_CARDS = mask(FACES)
_JOKER = ONE[JOKER]
_PICTURES = mask(PICTURES)
_LOWEST_COURT_RANK = min(card.rank for court in COURTS for card in court)


class Stage(Struct, frozen=True):
    bits: int  # the part of a position that it reads
    ways_on: Callable[[Position], Sequence[Selection]]  # what each subtracts, and its surplus
    chooses_sets: bool = False


def sweep(hand: Tally, *, every_card: bool) -> Melds | None:
    """The melds with the most points. None if they must use every card, and none do."""
    chosen = _best_sets(hand, _stages(every_card))
    if chosen is None:
        return None
    left = hand - tally(card for meld in chosen for card in meld.cards)
    return chosen + (MOST_CARDS if every_card else MOST_POINTS).sequences(left)


def _best_sets(hand: Tally, stages: Sequence[Stage]) -> Melds | None:
    hope = cache(lambda left, passed: _most_surplus(left, stages[passed:]))
    newest_first = count(0, -1)  # between equals, so that the search dives to the end
    queue: list[tuple[int, int, int, int, Position, Melds]] = [(0, 0, 0, 0, hand, ())]
    visited = set()
    while queue:
        _, _, surplus, passed, position, chosen = heappop(queue)
        if passed == len(stages):
            return chosen
        if (passed, position) in visited:
            continue
        visited.add((passed, position))
        stage, passed = stages[passed], passed + 1
        for change, gain, melds in stage.ways_on(position & stage.bits):
            after, total = position - change, surplus + gain
            bound = total + hope(after & _CARDS, passed)
            heappush(queue, (-bound, next(newest_first), total, passed, after, chosen + melds))
    return None


def _most_surplus(hand: Tally, stages: Sequence[Stage]) -> int:
    """Never too low: each family's best sets at once, with the joker where it helps most."""
    natural = with_joker = 0
    for family in (hand & stage.bits for stage in stages if stage.chooses_sets):
        best = _best_surplus(family & ~_JOKER)
        natural += best
        with_joker = max(with_joker, _best_surplus(family) - best)
    return natural + with_joker


@cache
def _best_surplus(family: Tally) -> int:
    return max(_surplus(melds, used) for used, _, melds in MOST_POINTS.selections(family))


def _surplus(melds: Melds, passed: Tally) -> int:
    return 3 * sum(meld.points for meld in melds) - size(passed)


@cache
def _stages(every_card: bool) -> tuple[Stage, ...]:
    """A family's sets are chosen just before the sweep comes to its lowest card."""
    choose_sets = cache(partial(_choose_sets, every_card))
    stages = [Stage(KHANHOO_CARDS, choose_sets, chooses_sets=True)]
    for rank, family in zip(RANKS, RANK_CARDS, strict=True):
        if rank == _LOWEST_COURT_RANK:
            stages.append(Stage(PICTURE_CARDS, choose_sets, chooses_sets=True))
        stages.append(Stage(family, choose_sets, chooses_sets=True))
        for card in (Card.of(rank, suit) for suit in SUITS):
            bits = mask((card, JOKER)) | _OPEN_BITS[card.suit]
            stages.append(Stage(bits, cache(partial(_pass_card, every_card, card))))
    return (*stages, Stage(_JOKER | sum(_OPEN_BITS.values()), partial(_finish, every_card)))


def _choose_sets(every_card: bool, family: Tally) -> list[Selection]:
    ways = []
    for used, _, melds in MOST_POINTS.selections(family):
        loose = (family - used) & _PICTURES  # no sequence will take them
        if not (loose and every_card):
            ways.append((used + loose, _surplus(melds, used + loose), melds))
    return ways


def _pass_card(every_card: bool, card: Card, position: Position) -> list[Selection]:
    """Put a card's copies into sequences, with or without the joker as one more."""
    ones, twos, longer = _open_sequences(position, card.suit)
    held, joker = copies(position, card), position & _JOKER
    grow = _grow_with_all if every_card else _grow_greedily
    ways: list[Selection] = []
    for placed, joker_left in [(held, joker), (held + 1, 0)] if joker else [(held, 0)]:
        for new_ones, new_twos, new_longer in grow(placed, ones, twos, longer):
            after = (new_ones | new_twos << 2 | new_longer << 4) << _OPEN_SHIFT[card.suit]
            in_use = 3 * min(placed, twos) + new_ones + 2 * new_twos
            ways.append((position - after - joker_left, in_use - (placed + ones + 2 * twos), ()))
    return ways


def _finish(every_card: bool, position: Position) -> list[Selection]:
    """Past the nines, the joker is loose if it is left, and so are the short sequences."""
    short = (_open_sequences(position, suit) for suit in SUITS)
    loose = copies(position, JOKER) + sum(ones + 2 * twos for ones, twos, _ in short)
    return [] if loose and every_card else [(position, -loose, ())]


def _open_sequences(position: Position, suit: Suit) -> tuple[int, int, int]:
    fields = position >> _OPEN_SHIFT[suit]
    return fields & 3, fields >> 2 & 3, fields >> 4 & 3


def _grow_with_all(placed: int, ones: int, twos: int, longer: int) -> list[tuple[int, int, int]]:
    """Short sequences must go on. Each other card starts a new one, or lengthens a whole one."""
    spare = placed - ones - twos
    return [(spare - added, ones, twos + added) for added in range(min(spare, longer) + 1)]


def _grow_greedily(placed: int, ones: int, twos: int, longer: int) -> list[tuple[int, int, int]]:
    """Where cards may stay loose, it is never wrong to feed the sequences nearest to three."""
    spare = max(placed - twos, 0)
    return [(max(spare - ones, 0), min(spare, ones), 0)]
