"""What a hand is worth, and whether it can go out."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from cardhall_games.cards import Card, Cards, without
from cardhall_games.khanhoo.large_hands import best_melds
from cardhall_games.khanhoo.melds import Meld, pairs_to_bump
from cardhall_games.khanhoo.pack import ONE, holds, in_order, tally
from cardhall_games.khanhoo.solver import MOST_CARDS, MOST_POINTS
from cardhall_games.khanhoo.state import HAND_SIZE

_LARGEST_HAND = HAND_SIZE + 1


class Arrangement(Struct, frozen=True):
    melds: tuple[Meld, ...]  # the best first
    loose: Cards
    points: int


def _arranged(hand: Cards, melds: tuple[Meld, ...]) -> Arrangement:
    return Arrangement(
        tuple(sorted(melds, key=lambda meld: -meld.points)),
        in_order(without(hand, [card for meld in melds for card in meld.cards])),
        sum([meld.points for meld in melds]),
    )


@lru_cache(2048)
def best_arrangement(hand: Cards) -> Arrangement:
    """The melds with the most points. For a hand in play, ties go to the fewest loose cards."""
    if len(hand) > _LARGEST_HAND:
        return _arranged(hand, best_melds(tally(hand), every_card=False) or ())
    return _arranged(hand, MOST_POINTS.melds(tally(hand)))


def full_arrangement(hand: Cards) -> Arrangement | None:
    """The most points with every card in a meld, if that can be done."""
    if len(hand) > _LARGEST_HAND:
        fullest = _arranged(hand, best_melds(tally(hand), every_card=True) or ())
    else:
        fullest = _arranged(hand, MOST_CARDS.melds(tally(hand)))
    return None if fullest.loose else fullest


@lru_cache(512)
def ways_out(hand: Cards) -> tuple[tuple[Card, Arrangement], ...]:
    """Each discard that leaves only melds, with those melds. The most points come first."""
    if MOST_CARDS.score(tally(hand)) // MOST_CARDS.per_card < len(hand) - 1:
        return ()
    ways = [
        (card, rest)
        for card in dict.fromkeys(hand)
        if (rest := full_arrangement(without(hand, (card,))))
    ]
    return tuple(sorted(ways, key=lambda way: -way[1].points))


def best_discards(hand: Cards, allowed: Iterable[Card]) -> Cards:
    """The allowed discards that leave the most points, and then the most cards in melds."""
    whole = tally(hand)
    left = {card: MOST_POINTS.score(whole - ONE[card]) for card in allowed}
    most = max(left.values())
    return tuple(card for card, score in left.items() if score == most)


def bumps(hand: Cards, discard: Card, least: int = 0) -> list[tuple[Cards, Meld]]:
    """Each pair of this hand that bumps the discard for `least` points or more, the best first."""
    held = tally(hand)
    return [
        (pair, meld)
        for pair, meld in pairs_to_bump(discard)
        if meld.points >= least and holds(held, tally(pair))
    ]
