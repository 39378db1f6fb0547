"""Values a hand, and counts the cards that may still come to it."""

from collections.abc import Mapping

from cardhall_games.cards import Card, Cards, without
from cardhall_games.khanhoo.pack import FACES, Tally, tally
from cardhall_games.khanhoo.sampling import Memory
from cardhall_games.khanhoo.solver import Solver
from cardhall_games.khanhoo.state import SEATS_WITHOUT_STOCK
from cardhall_games.moves import Seat

LiveCopies = Mapping[Card, float]  # roughly, how many copies of each card may yet come

# A melded card counts for 3/5 of a point. The low five bits of a score hold the number of them.
_BALANCED = Solver(per_point=5 << 5, per_card=(3 << 5) + 1)

# Estimates of what a copy counts for, where an unseen one counts for 1.
_IN_THE_PILE = 0.25  # a discard comes again only with a new stock
_IN_ANOTHER_HAND = 2.0  # with four players, the cards that nobody wants are passed round and round


def points_and_melded(hand: Tally) -> tuple[int, int]:
    """The points and the melded cards of the arrangement that best balances the two."""
    fifths, melded = divmod(_BALANCED.score(hand), 1 << 5)
    return (fifths - 3 * melded) // 5, melded


def loose_cards(hand: Cards) -> Cards:
    return without(hand, [card for meld in _BALANCED.melds(tally(hand)) for card in meld.cards])


def _seen_in_other_hands(memory: Memory, seat: Seat) -> Cards:
    return tuple(card for other, held in enumerate(memory.held) if other != seat for card in held)


def live_copies(seat: Seat, memory: Memory) -> LiveCopies:
    live = dict.fromkeys(FACES, 0.0)
    for card in memory.unseen:
        live[card] += 1
    for card in memory.pile[:-1]:
        live[card] += _IN_THE_PILE
    if len(memory.held) == SEATS_WITHOUT_STOCK:
        for card in _seen_in_other_hands(memory, seat):
            live[card] += _IN_ANOTHER_HAND
    return live
