"""The plain way to play a hand: always toward the contract, and the costliest card out first."""

from collections.abc import Iterable
from itertools import groupby

from cardhall_games.cards import Card, Cards, without
from cardhall_games.woodward.contracts import Contract, cards_missing
from cardhall_games.woodward.melds import POINTS, Meld

NOTHING_OWED = Contract(sets=0, runs=0)  # what is left of the contract once it is down


def is_useful(card: Card, hand: Cards, owed: Contract, melds: Iterable[Meld]) -> bool:
    if owed == NOTHING_OWED:
        return any(card in meld.takes() for meld in melds)
    return cards_missing(tuple(sorted((*hand, card))), owed) < cards_missing(hand, owed)


def costliest_spares(hand: Cards, owed: Contract) -> list[Card]:
    """Of the cards that the contract can do without, those worth the most points."""
    missing = cards_missing(hand, owed)
    by_points = sorted(set(hand), key=lambda card: (-POINTS[card], card))
    spares = (
        [card for card in equals if cards_missing(without(hand, (card,)), owed) == missing]
        for _, equals in groupby(by_points, POINTS.__getitem__)
    )
    # There is always one: a hand that has just drawn is larger than any contract.
    return next(filter(None, spares))
