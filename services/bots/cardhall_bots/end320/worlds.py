"""Ways in which the unseen cards may lie, each as often as it explains the rivals' play."""

from collections.abc import Sequence
from random import Random

from cardhall_bots.end320.drawing import DOUBLER, SWAP_ONE, drawing_under, grade, usual_bar
from cardhall_bots.end320.reading import Holding, Reading
from cardhall_bots.end320.story import Story
from cardhall_games.cards import Card, without
from cardhall_games.end320.tracking import Tracker
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation

_SETTLING_SWAPS = 300
_SWAPS_BETWEEN_WORLDS = 16


class Worlds:
    """A Metropolis walk: swap two unseen cards, and keep the swap if the hands stay likely."""

    def __init__(self, situation: Situation, story: Story, rng: Random) -> None:
        self._rng, self._story, self._seat = rng, story, situation.seat
        self.drawing = drawing_under(story.rules)
        tracker = Tracker(situation, rng)
        self._seen, self._pile = tracker.seen, tracker.pile
        # The stock is one more holder, after the seats.
        heaps = [*tracker.guessed, tracker.stock]
        guesses = [guess for heap in heaps for guess in heap]
        self._cards = [guess.card for guess in guesses]
        self._holders = [holder for holder, heap in enumerate(heaps) for _ in heap]
        self._readings = [Reading(story, seat) for seat in range(situation.seats)]
        self._keys = [
            sum(reading.marks[card] for card in tracker.hand(seat))
            for seat, reading in enumerate(self._readings)
        ]
        by_shuffle: dict[int, list[int]] = {}
        for index, guess in enumerate(guesses):
            by_shuffle.setdefault(guess.shuffle, []).append(index)
        # Doublers decide the deal, so they are moved most often.
        self._movers = [
            (index, by_shuffle[guess.shuffle])
            for index, guess in enumerate(guesses)
            for _ in range(8 if grade(guess.card) >= DOUBLER else 1)
        ]
        self._walk(_SETTLING_SWAPS)

    def move_on(self) -> None:
        """Go to the next world."""
        self._walk(_SWAPS_BETWEEN_WORLDS)
        *self.hands, stock = heaps = [*(list(seen) for seen in self._seen), []]
        for card, holder in zip(self._cards, self._holders, strict=True):
            heaps[holder].append(card)
        random = self._rng.random
        self._stock = sorted(stock, key=lambda _: random())
        self._restock_order = [random() for _ in range(len(Card))]

    def holding(self, seat: Seat) -> Holding:
        return self._readings[seat][self._keys[seat]]

    def turns(self, this_round: Sequence[Seat]) -> list[tuple[Seat, int, int]]:
        """The discard turns to come, if nobody folds, when these are left in this round."""
        story, turns = self._story, []
        for left in range(story.draws_left, 0, -1):
            bar = usual_bar(left, restocked=story.restocked, rules=story.rules)
            later_bar = usual_bar(left, restocked=True, rules=story.rules)
            for seat in this_round if left == story.draws_left else story.still_in:
                swaps = seat != self._seat and self._readings[seat].swaps_singly
                turns.append((seat, SWAP_ONE, SWAP_ONE) if swaps else (seat, bar, later_bar))
        return turns

    def showdown(
        self,
        turns: Sequence[tuple[Seat, int, int]],
        thrown: Sequence[Card] = (),
        five: bool = False,
    ) -> list[int]:
        """Each seat's strength, if this seat throws these cards and the turns follow."""
        hands, stock, pile = self.hands[:], self._stock[:], [*self._pile, *thrown]
        if thrown:
            if len(stock) < len(thrown) + five:
                stock[:0] = self._restock(pile[:-1])
                del pile[:-1]
                turns = [(seat, later_bar, later_bar) for seat, _, later_bar in turns]
            if five:
                pile.append(stock.pop(0))
            # From the bottom, so that rivals get the same cards whatever this seat throws.
            hands[self._seat] = [*without(hands[self._seat], thrown), *stock[-len(thrown) :]]
            del stock[-len(thrown) :]
        self.drawing.play_out(hands, stock, pile, turns, self._restock)
        still_in, strength, add_on = self._story.still_in, self.drawing.strength, pile[-1]
        return [
            strength(hand, add_on) if seat in still_in else 0 for seat, hand in enumerate(hands)
        ]

    def _restock(self, discards: list[Card]) -> list[Card]:
        return sorted(discards, key=self._restock_order.__getitem__)

    def _walk(self, swaps: int) -> None:
        random, movers, stock = self._rng.random, self._movers, len(self._readings)
        cards, holders, keys, readings = self._cards, self._holders, self._keys, self._readings
        for _ in range(swaps if movers else 0):
            one, alike = movers[int(random() * len(movers))]
            other = alike[int(random() * len(alike))]
            if holders[one] == holders[other]:
                continue
            odds, changes = 1.0, []
            for leaving, coming in (one, other), (other, one):
                if (holder := holders[leaving]) != stock:
                    reading, old = readings[holder], keys[holder]
                    new = old - reading.marks[cards[leaving]] + reading.marks[cards[coming]]
                    odds *= reading[new].likelihood / reading[old].likelihood
                    changes.append((holder, new))
            if odds >= 1 or random() < odds:
                holders[one], holders[other] = holders[other], holders[one]
                for holder, new in changes:
                    keys[holder] = new
