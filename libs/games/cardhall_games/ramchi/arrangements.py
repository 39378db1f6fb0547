"""Ways to split a hand into combinations. There are millions, so only plain ones are listed."""

from collections.abc import Iterable, Iterator

from cardhall_games.cards import Card, Cards
from cardhall_games.ramchi.combinations import Combination, combinations_in

Arrangement = tuple[Cards, ...]  # strongest combination first

MOST_COMBINATIONS = 5
_STRIDE = 24


def greedy(wished: Iterable[Combination]) -> Arrangement:
    """Make each combination in turn whose cards are still free."""
    made = []
    used: set[Card] = set()
    for combination in wished:
        if used.isdisjoint(combination.cards):
            made.append(combination.cards)
            used.update(combination.cards)
    return tuple(made)


def plain_arrangements(hand: Cards) -> Iterator[Arrangement]:
    """The greedy arrangement, then those that skip the strongest one, two, three… combinations.

    After the first `_STRIDE` of them only every `_STRIDE`th is listed, since the rest are weak.
    """
    possible = combinations_in(hand)
    skipped = [count for count in range(len(possible)) if count < _STRIDE or count % _STRIDE == 0]
    yield from dict.fromkeys(greedy(possible[count:]) for count in skipped)
