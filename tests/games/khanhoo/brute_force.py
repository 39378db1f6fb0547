"""A slow scorer taken straight from the table of melds. It shares no code with the solver."""

from functools import cache
from itertools import combinations

from cardhall_games.cards import Card, cards, spell, without

FACES = cards(" ".join(f"{rank}{suit}" for rank in "A23456789" for suit in "HSD") + " JC QC KC")
NAMED = {
    "JC QC KC": 3,
    "9H 9H KC": 4,
    "8S 8S QC": 4,
    "7D 7D JC": 4,
    "AH 2S 3D": 5,
    "JC JC QC QC KC KC": 10,
    "AH AH 2S 2S 3D 3D": 15,
}


@cache
def meld_points(some):
    """What these sorted cards score as one meld, or 0."""
    if Card.JOKER in some:
        return max(meld_points(tuple(sorted((*some[:-1], face)))) for face in FACES)
    ranks, suits = [card.rank for card in some], [card.suit for card in some]
    if len(some) < 3 or ranks[-1] > 9:
        return NAMED.get(spell(some), 0)
    if len(set(ranks)) == 1:
        if len(some) == 6 and all(suits.count(suit) == 2 for suit in suits):
            return 10
        if ranks[0] == 1:
            return 1
        return 2 if len(some) == len(set(suits)) == 3 else 0
    if len(set(suits)) == 1 and ranks == list(range(ranks[0], ranks[0] + len(some))):
        return 1
    return NAMED.get(spell(some), 0)


def outcomes(hand):
    """The (points, loose cards) of every arrangement."""
    hand = tuple(sorted(hand))
    melds = {some for size in range(3, 10) for some in _might_meld(hand, size) if meld_points(some)}

    @cache
    def search(left):
        if not left:
            return {(0, 0)}
        found = {(points, loose + 1) for points, loose in search(left[1:])}
        for meld in melds:
            if meld[0] is left[0] and all(meld.count(card) <= left.count(card) for card in meld):
                rest = search(without(left, meld))
                found |= {(points + meld_points(meld), loose) for points, loose in rest}
        return found

    return search(hand)


def _might_meld(hand, size):
    """Any three cards; and more only of one suit, one rank or the khanhoo."""
    groups = [hand] if size == 3 else []
    for alike in (
        *({face for face in FACES if face.suit == suit} for suit in range(4)),
        *({face for face in FACES if face.rank == rank} for rank in range(1, 10)),
        set(cards("AH 2S 3D")),
    ):
        groups.append([card for card in hand if card in alike or card is Card.JOKER])
    return {some for group in groups for some in combinations(group, size)}


def facts(hand):
    every = outcomes(hand)
    return {
        "points": max(points for points, _ in every),
        "out_points": max((points for points, loose in every if not loose), default=None),
    }
