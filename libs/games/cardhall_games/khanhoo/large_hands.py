"""Finds the best melds among more cards than a hand holds, for `cardhall judge`.

The solver tries every choice of sets, which is too slow for most of a pack. This is a dynamic
programme: the lowest card left is either loose or in a meld, and the best melds of what remains
are cached. Going by rank keeps the cache small, because a meld spans only a few ranks.
"""

from functools import cache

from cardhall_games.cards import Card
from cardhall_games.khanhoo.melds import Meld, sequences, sets
from cardhall_games.khanhoo.pack import FACES, JOKER, ONE, Tally, holds, mask
from cardhall_games.khanhoo.solver import Melds

_BY_RANK = {card: mask([card]) for card in sorted(FACES, key=lambda c: (c is JOKER, c.rank))}


def best_melds(hand: Tally, *, every_card: bool) -> Melds | None:
    """The melds with the most points. None if they must use every card, and no melds do."""

    @cache
    def best(left: Tally) -> tuple[int, Melds] | None:
        if not left:
            return 0, ()
        lowest = next(card for card, bits in _BY_RANK.items() if left & bits)
        found = None if every_card else best(left - ONE[lowest])
        for used, meld in _melds_starting_with(lowest):
            # Unless every card must be used, a fourth or fifth card adds nothing to a meld.
            is_useful = every_card or len(meld.cards) not in (4, 5)
            if is_useful and holds(left, used) and (rest := best(left - used)):
                points = meld.points + rest[0]
                if found is None or points > found[0]:
                    found = points, (meld, *rest[1])
        return found

    found = best(hand)
    return found[1] if found else None


@cache
def _melds_starting_with(card: Card) -> list[tuple[Tally, Meld]]:
    """Each meld whose lowest card is this one, with the tally of its cards."""
    melds = (sequences() | sets()).items()
    return [(used, meld) for used, meld in melds if min(meld.cards, key=[*_BY_RANK].index) is card]
