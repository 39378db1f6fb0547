"""Thousands of ways that the unseen cards may lie, each fitting what the seat has seen."""

from collections.abc import Iterator, Sequence
from operator import xor
from random import Random

from cardhall_bots.woodward.clues import Clues, Oddity
from cardhall_bots.woodward.kernel.hands import WILD, ByCard, Hand, one_card
from cardhall_bots.woodward.kernel.lanes import (
    Blocks,
    Lanes,
    any_of,
    at_random,
    first_lanes,
    only_in,
    switched,
    unless,
)
from cardhall_bots.woodward.kernel.plans import Plan
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import Reading
from cardhall_games.cards import PACK, Card
from cardhall_games.moves import Seat
from cardhall_games.views import HAND
from cardhall_games.woodward.melds import WILDS
from cardhall_games.woodward.sampling import face_down

# A face-down card: for each binary digit of its number, the lanes in which that is 1.
Slot = list[Lanes]

_DIGIT_TEXTS = [
    bytes(b"01"[(WILD if card in WILDS else card) >> digit & 1] for card in range(256))
    for digit in range(len(PACK).bit_length())
]
_STIRS = 4


class Worlds:
    """A world is a lane."""

    def __init__(self, position: Position, about: int, swaps: int, rng: Random) -> None:
        """About so many worlds. More swaps make the hands fit the clues more closely."""
        self._position, self.reading, self._rng = position, Reading(position), rng
        unseen = self.reading.unseen
        shuffles = about // max(1, len(unseen)) + 1
        self.count = shuffles * max(1, len(unseen))
        self._stock = _shuffled(unseen, shuffles, rng)
        self._hidden = {seat: self._deal(seat) for seat in position.rivals}
        turns_taken = self.reading.turns_taken
        telling = [seat for seat, slots in self._hidden.items() if slots and turns_taken[seat]]
        if seats := telling[: len(self._stock)]:
            self._fit_to_clues(seats, swaps)

    def hand(self, seat: Seat, copies: int = 1) -> Hand:
        """The same in each of so many blocks of lanes."""
        everywhere = first_lanes(copies * self.count)
        hand = Hand.of([(tuple(self.reading.shown[seat]), everywhere)])
        for slot in self._hidden[seat]:
            hand = hand.plus(self._face_up([slot] * copies))
        return hand

    def draws(self, copies: int = 1) -> Iterator[ByCard]:
        """The cards to come, in a new order, and the same in each of so many blocks of lanes.

        After the stock come the discards, and then the stock again, as most of it is discarded.
        """
        self._stir_stock()
        buried = self._rng.sample(self.reading.buried, len(self.reading.buried))
        while self._stock or buried:
            for slot in self._stock:
                yield self._face_up([slot] * copies)
            for card in buried:
                yield one_card(card, first_lanes(copies * self.count))

    def _deal(self, seat: Seat) -> list[Slot]:
        held = face_down(self._position.situation.view.seats[seat], HAND)
        return [self._stock.pop() for _ in range(held - len(self.reading.shown[seat]))]

    def _fit_to_clues(self, seats: Sequence[Seat], swaps: int) -> None:
        """Swap hidden cards with the stock, and seldom keep a swap that makes a seat's play odder.

        This is Metropolis sampling. Each seat has a block of lanes, so one plan serves them all.
        """
        position, blocks = self._position, Blocks(len(seats), self.count)
        places = dict(zip(seats, blocks.each(), strict=True))
        not_down = any_of(lanes for seat, lanes in places.items() if seat not in position.down)
        clues = {seat: Clues(seat, position, self.reading) for seat in seats}

        def oddities(hands: Hand) -> list[Oddity]:
            plan = Plan(hands, position.contract, not_down, blocks.everywhere)
            return [
                (odd & lanes, weight)
                for seat, lanes in places.items()
                for odd, weight in clues[seat].oddities(plan)
            ]

        hands = Hand.side_by_side([self.hand(seat) for seat in seats], blocks)
        odd = [lanes for lanes, _ in oddities(hands)]
        for swap in range(swaps):
            held = [self._hidden[seat][swap % len(self._hidden[seat])] for seat in seats]
            others = self._rng.sample(self._stock, len(seats))
            tried = hands.minus(self._face_up(held)).plus(self._face_up(others))
            found, kept = oddities(tried), blocks.everywhere
            for before, (after, weight) in zip(odd, found, strict=True):
                if odder := unless(after, before):
                    kept = unless(kept, unless(odder, at_random(weight, blocks.lanes, self._rng)))
            hands = hands.switched_to(tried, kept)
            odd = switched(kept, [lanes for lanes, _ in found], odd)
            for slot, other, lanes in zip(held, others, blocks.split(kept), strict=True):
                _swap(slot, other, lanes)

    def _stir_stock(self) -> None:
        """Cards that were swapped out of hands would otherwise come at the same turn everywhere."""
        for _ in range(_STIRS):
            self._rng.shuffle(self._stock)
            for slot, other in zip(self._stock[::2], self._stock[1::2], strict=False):
                _swap(slot, other, self._rng.getrandbits(self.count))

    def _face_up(self, slots: Sequence[Slot]) -> ByCard:
        """Each of these slots in its own block of lanes."""
        blocks = Blocks(len(slots), self.count)
        by_number = [blocks.everywhere]
        for digits in zip(*slots, strict=True):
            ones = only_in(blocks.join(digits), by_number)
            by_number = [*map(xor, by_number, ones), *ones]
        return by_number[: len(PACK)]


def _shuffled(unseen: Sequence[Card], shuffles: int, rng: Random) -> list[Slot]:
    """Each shuffle is cut at every place, so each card is in each slot equally often."""
    decks = [rng.sample(unseen, len(unseen)) for _ in range(shuffles)]
    cards = bytes(card for alike in zip(*decks, strict=True) for card in alike) * 2
    digits = [int(b"0" + cards.translate(text), 2) for text in _DIGIT_TEXTS]
    everywhere = first_lanes(shuffles * len(unseen))
    cuts = rng.sample(range(len(unseen)), len(unseen))
    return [only_in(everywhere, (digit >> cut * shuffles for digit in digits)) for cut in cuts]


def _swap(slot: Slot, other: Slot, lanes: Lanes) -> None:
    slot[:], other[:] = switched(lanes, other, slot), switched(lanes, slot, other)
