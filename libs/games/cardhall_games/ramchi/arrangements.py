"""Ways to split a hand into combinations. There are millions, so only plain ones are listed."""

from collections.abc import Iterable, Iterator

from cardhall_games.cards import Card, Cards
from cardhall_games.ramchi.combinations import Combination, combinations_in

Arrangement = tuple[Cards, ...]  # strongest combination first

MOST_COMBINATIONS = 5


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
    """The greedy arrangement, then those that forgo the strongest one, two, three… combinations.

    The last few are weak, and leave a player short.
    """
    possible = combinations_in(hand)
    forgone = [*range(24), *range(24, len(possible), 24)]
    yield from dict.fromkeys(greedy(possible[count:]) for count in forgone if count < len(possible))
