"""Contracts found the slow and obvious way, sharing no code with the rules."""

from functools import cache
from itertools import combinations, permutations

from cardhall_games.cards import without


def is_wild(card):
    return card.rank == 2


def is_set(group):
    return len({card.rank for card in group if not is_wild(card)}) == 1


def is_run(group):
    starts = {(card.suit, card.rank - at) for at, card in enumerate(group) if not is_wild(card)}
    return len(starts) == 1 and 1 <= min(starts)[1] <= 10


def plainly(melds):
    """A lay-down, without the order of its melds and sets, or the suits of its wilds."""
    texts = [["wild" if is_wild(card) else card.text for card in meld] for meld in melds]
    return tuple(sorted(tuple(sorted(meld) if len(meld) == 3 else meld) for meld in texts))


@cache
def _melds_of(group):
    if len(group) == 3:
        return [group] if is_set(group) else []
    if len({card.suit for card in group if not is_wild(card)}) != 1:
        return []
    return [order for order in permutations(group) if is_run(order)]


def ways_to_lay(hand, sizes):
    if not sizes:
        return [()]
    ways = []
    for group in set(combinations(sorted(hand), sizes[0])):
        if melds := _melds_of(group):
            rest = ways_to_lay(without(hand, group), sizes[1:])
            ways += [(meld, *others) for meld in melds for others in rest]
    return ways
