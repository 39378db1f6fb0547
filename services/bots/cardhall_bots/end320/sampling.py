"""Samples the unseen cards, each deal about as often as the rivals' play makes it likely."""

from collections.abc import Sequence
from random import Random

from cardhall_bots.end320.drawing import (
    DOUBLER,
    SWAP_ONE,
    Turn,
    draw_policy,
    grade,
    usual_threshold,
)
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.inference import HandEstimate, OpponentModel
from cardhall_games.cards import Card, without
from cardhall_games.end320.tracking import CardTracker
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation

_BURN_IN_SWAPS = 300
_SWAPS_BETWEEN_DEALS = 16


class DealSampler:
    """Metropolis sampling: swap two unseen cards, and keep the swap if the hands stay likely."""

    def __init__(self, situation: Situation, history: DealHistory, rng: Random) -> None:
        self._rng, self._history, self._seat = rng, history, situation.seat
        self._policy = draw_policy(history.rules)
        tracker = CardTracker(situation, rng)
        self._seen, self._pile = tracker.seen, tracker.pile
        # The stock is one more holder, after the seats.
        piles = [*tracker.guessed, tracker.stock]
        guesses = [guess for cards_held in piles for guess in cards_held]
        self._cards = [guess.card for guess in guesses]
        self._holders = [holder for holder, cards_held in enumerate(piles) for _ in cards_held]
        self._models = [OpponentModel(history, seat) for seat in range(situation.seats)]
        self._keys = [
            sum(model.card_keys[card] for card in tracker.hand(seat))
            for seat, model in enumerate(self._models)
        ]
        # A card may change places only with one from the same shuffle.
        by_shuffle: dict[int, list[int]] = {}
        for index, guess in enumerate(guesses):
            by_shuffle.setdefault(guess.shuffle, []).append(index)
        # Doublers decide the deal, so they are moved most often.
        self._swappable = [
            (index, by_shuffle[guess.shuffle])
            for index, guess in enumerate(guesses)
            for _ in range(8 if grade(guess.card) >= DOUBLER else 1)
        ]
        self.start_afresh()

    def start_afresh(self) -> None:
        """Walk far enough that the next deal owes next to nothing to the last."""
        self._walk(_BURN_IN_SWAPS)

    def next_deal(self) -> None:
        self._walk(_SWAPS_BETWEEN_DEALS)
        *self.hands, stock = piles = [*(list(seen) for seen in self._seen), []]
        for card, holder in zip(self._cards, self._holders, strict=True):
            piles[holder].append(card)
        random = self._rng.random
        self._stock = sorted(stock, key=lambda _: random())
        self._restock_order = [random() for _ in range(len(Card))]

    def estimate(self, seat: Seat) -> HandEstimate:
        return self._models[seat][self._keys[seat]]

    def turns(self, this_round: Sequence[Seat]) -> list[Turn]:
        """The discard turns to come if nobody folds. `this_round` is who has yet to draw."""
        history, turns = self._history, []
        for left in range(history.draws_left, 0, -1):
            now = usual_threshold(left, restocked=history.restocked, rules=history.rules)
            after_restock = usual_threshold(left, restocked=True, rules=history.rules)
            for seat in this_round if left == history.draws_left else history.still_in:
                swaps = seat != self._seat and self._models[seat].swaps_singly
                turns.append((seat, SWAP_ONE, SWAP_ONE) if swaps else (seat, now, after_restock))
        return turns

    def showdown(
        self, turns: Sequence[Turn], thrown: Sequence[Card] = (), five: bool = False
    ) -> list[int]:
        """Each seat's strength, if this seat throws these cards and the turns follow."""
        hands, stock, pile = self.hands[:], self._stock[:], [*self._pile, *thrown]
        if thrown:
            if len(stock) < len(thrown) + int(five):
                stock[:0] = self._restock(pile[:-1])
                del pile[:-1]
                turns = [(seat, after_restock, after_restock) for seat, _, after_restock in turns]
            if five:
                pile.append(stock.pop(0))
            # From the bottom, so that rivals get the same cards whatever this seat throws.
            hands[self._seat] = [*without(hands[self._seat], thrown), *stock[-len(thrown) :]]
            del stock[-len(thrown) :]
        self._policy.play_out(hands, stock, pile, turns, self._restock)
        still_in, strength, add_on = self._history.still_in, self._policy.strength, pile[-1]
        return [
            strength(hand, add_on) if seat in still_in else 0 for seat, hand in enumerate(hands)
        ]

    def _restock(self, discards: list[Card]) -> list[Card]:
        return sorted(discards, key=self._restock_order.__getitem__)

    def _walk(self, swaps: int) -> None:
        random, swappable, stock = self._rng.random, self._swappable, len(self._models)
        cards, holders, keys, models = self._cards, self._holders, self._keys, self._models
        for _ in range(swaps if swappable else 0):
            one, alike = swappable[int(random() * len(swappable))]
            other = alike[int(random() * len(alike))]
            if holders[one] == holders[other]:
                continue
            odds, changes = 1.0, []
            for leaving, coming in (one, other), (other, one):
                if (holder := holders[leaving]) != stock:
                    model, old = models[holder], keys[holder]
                    new = old - model.card_keys[cards[leaving]] + model.card_keys[cards[coming]]
                    odds *= model[new].likelihood / model[old].likelihood
                    changes.append((holder, new))
            if odds >= 1 or random() < odds:
                holders[one], holders[other] = holders[other], holders[one]
                for holder, new in changes:
                    keys[holder] = new
