"""Samples thousands of deals of the unseen cards, each fitting what the seat has seen."""

from collections.abc import Iterator, Sequence
from operator import xor
from random import Random

from cardhall_bots.woodward.bitsliced.hands import WILD, ByCard, SlicedHand, one_card
from cardhall_bots.woodward.bitsliced.masks import (
    Blocks,
    Mask,
    and_each,
    and_not,
    any_of,
    at_random,
    low_bits,
    select,
)
from cardhall_bots.woodward.bitsliced.plans import ContractPlan
from cardhall_bots.woodward.inference import OpponentModel
from cardhall_bots.woodward.likelihood import HandLikelihood, Penalty
from cardhall_bots.woodward.position import Position
from cardhall_games.cards import PACK, Card
from cardhall_games.moves import Seat
from cardhall_games.views import HAND
from cardhall_games.woodward.melds import WILDS
from cardhall_games.woodward.sampling import face_down

# One place in a hand or the stock. Item n is the deals where its card's number has bit n set.
Slot = list[Mask]

# For `bytes.translate`: table n turns a card into "0" or "1", by bit n of its number.
_DIGIT_TEXTS = [
    bytes(b"01"[(WILD if card in WILDS else card) >> digit & 1] for card in range(256))
    for digit in range(len(PACK).bit_length())
]
_MIXING_ROUNDS = 4


class DealSampler:
    """Deal n is bit n of every mask."""

    def __init__(self, position: Position, about: int, swaps: int, rng: Random) -> None:
        """Sample about this many deals. More swaps make the hands fit the play more closely."""
        self.position, self.model, self._rng = position, OpponentModel(position), rng
        unseen = self.model.unseen
        shuffles = about // max(1, len(unseen)) + 1
        self.count = shuffles * max(1, len(unseen))
        self._stock = _shuffled(unseen, shuffles, rng)
        self._hidden = {seat: self._deal(seat) for seat in position.rivals}
        turns_taken = self.model.turns_taken
        informative = [seat for seat, slots in self._hidden.items() if slots and turns_taken[seat]]
        if seats := informative[: len(self._stock)]:
            self._fit_to_play(seats, swaps)

    def hand(self, seat: Seat, copies: int = 1) -> SlicedHand:
        """A rival's hand, repeated in `copies` blocks."""
        everywhere = low_bits(copies * self.count)
        hand = SlicedHand.of([(tuple(self.model.shown[seat]), everywhere)])
        for slot in self._hidden[seat]:
            hand = hand.plus(self._decode([slot] * copies))
        return hand

    def draws(self, copies: int = 1) -> Iterator[ByCard]:
        """The cards to be drawn, newly shuffled, and repeated in `copies` blocks.

        To imitate a reshuffle, the buried discards follow the stock, and then it all repeats.
        """
        self._mix_stock()
        buried = self._rng.sample(self.model.buried, len(self.model.buried))
        while self._stock or buried:
            for slot in self._stock:
                yield self._decode([slot] * copies)
            for card in buried:
                yield one_card(card, low_bits(copies * self.count))

    def _deal(self, seat: Seat) -> list[Slot]:
        held = face_down(self.position.situation.view.seats[seat], HAND)
        return [self._stock.pop() for _ in range(held - len(self.model.shown[seat]))]

    def _fit_to_play(self, seats: Sequence[Seat], swaps: int) -> None:
        """Metropolis sampling: swap a hidden card with the stock, and mostly undo bad swaps.

        Each rival has its own block of bits, so that one `ContractPlan` serves them all.
        """
        position, blocks = self.position, Blocks(len(seats), self.count)
        places = dict(zip(seats, blocks.each(), strict=True))
        not_down = any_of(mask for seat, mask in places.items() if seat not in position.down)
        likelihoods = {seat: HandLikelihood(seat, position, self.model) for seat in seats}

        def penalties(hands: SlicedHand) -> list[Penalty]:
            plan = ContractPlan(hands, position.contract, not_down)
            return [
                (penalized & mask, weight)
                for seat, mask in places.items()
                for penalized, weight in likelihoods[seat].penalties(plan)
            ]

        hands = SlicedHand.side_by_side([self.hand(seat) for seat in seats], blocks)
        penalized = [mask for mask, _ in penalties(hands)]
        for swap in range(swaps):
            held = [self._hidden[seat][swap % len(self._hidden[seat])] for seat in seats]
            others = self._rng.sample(self._stock, len(seats))
            tried = hands.minus(self._decode(held)).plus(self._decode(others))
            found, kept = penalties(tried), blocks.everywhere
            for before, (after, weight) in zip(penalized, found, strict=True):
                if worse := and_not(after, before):
                    kept = and_not(kept, and_not(worse, at_random(weight, blocks.bits, self._rng)))
            hands = hands.replaced_where(tried, kept)
            penalized = select(kept, [mask for mask, _ in found], penalized)
            for slot, other, mask in zip(held, others, blocks.split(kept), strict=True):
                _swap(slot, other, mask)

    def _mix_stock(self) -> None:
        """Cards that were swapped out of hands would otherwise come at the same turn everywhere."""
        for _ in range(_MIXING_ROUNDS):
            self._rng.shuffle(self._stock)
            for slot, other in zip(self._stock[::2], self._stock[1::2], strict=False):
                _swap(slot, other, self._rng.getrandbits(self.count))

    def _decode(self, slots: Sequence[Slot]) -> ByCard:
        """Turn slots into a mask for each card, with each slot in its own block of bits."""
        blocks = Blocks(len(slots), self.count)
        by_number = [blocks.everywhere]
        for digits in zip(*slots, strict=True):
            ones = and_each(blocks.join(digits), by_number)
            by_number = [*map(xor, by_number, ones), *ones]
        return by_number[: len(PACK)]


def _shuffled(unseen: Sequence[Card], shuffles: int, rng: Random) -> list[Slot]:
    """A slot for each card. To save time, each shuffle gives many deals: one for each cut."""
    decks = [rng.sample(unseen, len(unseen)) for _ in range(shuffles)]
    cards = bytes(card for alike in zip(*decks, strict=True) for card in alike) * 2
    digits = [int(b"0" + cards.translate(text), 2) for text in _DIGIT_TEXTS]
    everywhere = low_bits(shuffles * len(unseen))
    cuts = rng.sample(range(len(unseen)), len(unseen))
    return [and_each(everywhere, (digit >> cut * shuffles for digit in digits)) for cut in cuts]


def _swap(slot: Slot, other: Slot, mask: Mask) -> None:
    slot[:], other[:] = select(mask, other, slot), select(mask, slot, other)
