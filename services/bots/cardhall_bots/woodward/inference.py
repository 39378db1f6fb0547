"""Infers what rivals want from their draws and discards. The rates are estimates."""

from collections import Counter

from cardhall_bots.woodward.position import Position
from cardhall_games.cards import RANKS, Card, Cards, Rank
from cardhall_games.moves import Seat
from cardhall_games.woodward import vocabulary
from cardhall_games.woodward.melds import RUN_SIZE, WILDS
from cardhall_games.woodward.sampling import remember, unseen_cards

# By round: how often a player who isn't down takes a discard about which nothing is known.
_TAKE_RATE = {1: 0.25, 2: 0.19, 3: 0.15, 4: 0.37, 5: 0.33}
# Factors on that rate, if they took or refused a card of the same rank, or a near one of its suit.
_RANK_TAKEN, _NEIGHBOUR_TAKEN = 1.8, 2.0
_RANK_REFUSED, _NEIGHBOUR_REFUSED = 0.2, 0.6


class OpponentModel:
    def __init__(self, position: Position) -> None:
        situation = position.situation
        memory = remember(situation)
        self._position = position
        self.shown = memory.shown
        self.buried = memory.pile[:-1]
        self.unseen = unseen_cards(situation, memory)
        self._of_rank = Counter(card.rank for card in self.unseen)
        self.turns_taken = [0] * situation.seats
        self.refused: list[list[Card]] = [[] for _ in range(situation.seats)]
        on_offer: Cards = ()
        for event in situation.history:
            if event.kind in (vocabulary.TURNED_UP, vocabulary.DISCARDED):
                on_offer = event.cards
            if event.kind in (vocabulary.DREW, vocabulary.DISCARDED) and event.seat is not None:
                self.refused[event.seat] += on_offer
                if event.kind == vocabulary.DISCARDED:
                    self.turns_taken[event.seat] += 1

    def could_have_added(self, seat: Seat) -> frozenset[Card]:
        """The natural cards that fit a meld now, and surely did at that seat's last discard."""
        new, grown = set(), set()
        for event in reversed(self._position.situation.history):
            if event.kind == vocabulary.DISCARDED and event.seat == seat:
                break
            if event.kind == vocabulary.LAID:
                new.add(event.target)
            elif event.kind == vocabulary.ADDED:
                grown.add(event.target)
        return frozenset(
            card
            for number, meld in enumerate(self._position.melds, 1)
            if number not in new and not (meld.is_run and number in grown)
            for card in meld.takes() - WILDS
        )

    def ranks_collected(self) -> set[Rank]:
        """The ranks that rivals have taken from the pile, and have yet to lay down."""
        building = set(self._position.rivals) - self._position.down
        return {card.rank for seat in building for card in self.shown[seat]}

    def chance_wanted(self, card: Card, seat: Seat) -> float:
        position = self._position
        if card in WILDS:
            return 1.0
        if seat in position.down:
            return float(card in position.playable)
        shown, refused = self.shown[seat], self.refused[seat]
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


def _are_neighbours(card: Card, other: Card) -> bool:
    is_near = 0 < abs(card.rank - other.rank) < RUN_SIZE - 1
    return is_near and card.suit is other.suit and other not in WILDS
