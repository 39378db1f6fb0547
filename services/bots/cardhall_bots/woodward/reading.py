"""What the other players' draws and discards give away.

The rates are rounded from counts over 2,500 rounds between two easy and two medium bots.
"""

from collections import Counter

from cardhall_bots.woodward.position import Position
from cardhall_games.cards import PACK, RANKS, Card, Cards
from cardhall_games.moves import Seat
from cardhall_games.woodward import vocabulary as word
from cardhall_games.woodward.melds import POINTS, RUN_SIZE, WILDS
from cardhall_games.woodward.sampling import remember, unseen_cards

# By round: how often a player who isn't down takes a discard about which nothing is known.
_TAKE_RATE = {1: 0.25, 2: 0.19, 3: 0.15, 4: 0.37, 5: 0.33}
# How that changes for a card of the rank of, or close in suit to, one that they took or refused.
_RANK_TAKEN, _NEIGHBOUR_TAKEN = 1.8, 2.0
_RANK_REFUSED, _NEIGHBOUR_REFUSED = 0.2, 0.6

# These two are judgements: how often a card that the player before doesn't want is worth taking.
_OFFER_RATE = 0.5
_FACE_OFFER_RATE = 0.7


class Reading:
    def __init__(self, position: Position) -> None:
        situation = position.situation
        memory = remember(situation)
        self._position = position
        self._shown = memory.shown
        self.unseen = unseen_cards(situation, memory)
        self._copies = Counter(self.unseen)
        self._of_rank = Counter(card.rank for card in self.unseen)
        self.turns_taken = [0] * situation.seats
        self._refused: list[list[Card]] = [[] for _ in range(situation.seats)]
        on_offer: Cards = ()
        for event in situation.history:
            if event.kind in (word.TURNED_UP, word.DISCARDED):
                on_offer = event.cards
            if event.kind in (word.DREW, word.DISCARDED) and event.seat is not None:
                self._refused[event.seat] += on_offer
                self.turns_taken[event.seat] += event.kind == word.DISCARDED

    def share_unseen(self, some: frozenset[Card]) -> float:
        return sum(self._copies[card] for card in some) / max(1, len(self.unseen))

    def chance_wanted(self, card: Card, seat: Seat) -> float:
        position = self._position
        if card in WILDS:
            return 1.0
        if seat in position.down:
            return float(card in position.playable)
        shown, refused = self._shown[seat], self._refused[seat]
        sets, runs = position.contract
        chance = _TAKE_RATE[position.situation.view.deal]
        if sets and any(other.rank is card.rank for other in shown):
            return chance * _RANK_TAKEN
        if card in refused:
            return chance * _RANK_REFUSED * _NEIGHBOUR_REFUSED
        if sets:
            # The more of a rank that are out of sight, the likelier that some are in that hand.
            chance *= (1 + self._of_rank[card.rank]) / (1 + len(self.unseen) / len(RANKS))
            if any(other.rank is card.rank for other in refused):
                chance *= _RANK_REFUSED
        if runs and any(_are_neighbours(card, other) for other in shown):
            chance *= _NEIGHBOUR_TAKEN
        if runs and any(_are_neighbours(card, other) for other in refused):
            chance *= _NEIGHBOUR_REFUSED
        return min(1.0, chance)

    def offer_rates(self) -> list[float]:
        """By card, how readily the player before this one would let it go."""
        situation = self._position.situation
        before = (situation.seat - 1) % situation.seats
        return [
            (_FACE_OFFER_RATE if POINTS[card] > 1 else _OFFER_RATE)
            * (1 - self.chance_wanted(card, before))
            for card in PACK
        ]


def _are_neighbours(card: Card, other: Card) -> bool:
    is_near = 0 < abs(card.rank - other.rank) < RUN_SIZE - 1
    return is_near and card.suit is other.suit and other not in WILDS
