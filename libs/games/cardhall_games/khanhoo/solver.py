"""Finds the best melds of a hand, exactly and in microseconds.

A hand holds few sets (melds other than sequences), so every choice of them is tried. The cards that
are left can only make sequences, so each suit is solved alone. Results are cached for later hands.
"""

from functools import cache

from cardhall_games.khanhoo.melds import ACES, COURTS, KHANHOO, TRIPLETS, Meld, sequences, sets
from cardhall_games.khanhoo.pack import JOKER, ONE, SUIT_BITS, Tally, holds, mask

Melds = tuple[Meld, ...]
Selection = tuple[Tally, int, Melds]  # the cards that some melds use, their score, and the melds

# Every set lies within one of these families of cards.
_KHANHOO_CARDS = mask((*KHANHOO, JOKER))
_PICTURE_CARDS = mask((*(card for court in COURTS for card in court), JOKER))
_RANK_CARDS = tuple(mask((*rank, JOKER)) for rank in (ACES, *TRIPLETS))
_FAMILIES = (_KHANHOO_CARDS, _PICTURE_CARDS, *_RANK_CARDS)

_JOKER = ONE[JOKER]
_HEARTS = (1 << SUIT_BITS) - 1
_SHIFTS = (0, SUIT_BITS, 2 * SUIT_BITS)


class Solver:
    """Maximises a weighted sum of the points in melds and the number of cards in melds."""

    def __init__(self, *, per_point: int, per_card: int) -> None:
        self.per_point = per_point
        self.per_card = per_card
        self._cached_selections = cache(self._selections)
        self._suit_score = cache(self._score_suit)

    def score(self, hand: Tally) -> int:
        return max([score + self._sequence_score(left) for left, score, _ in self._splits(hand)])

    def melds(self, hand: Tally) -> Melds:
        left, _, chosen = max(
            self._splits(hand), key=lambda split: split[1] + self._sequence_score(split[0])
        )
        return chosen + self._sequences(left)

    def _sequences(self, hand: Tally) -> Melds:
        """The best that the hand can do with sequences alone."""
        suits = [hand >> shift & _HEARTS for shift in _SHIFTS]
        if hand & _JOKER:
            gains = [self._suit_score(suit | _JOKER) - self._suit_score(suit) for suit in suits]
            suits[gains.index(max(gains))] |= _JOKER
        found = []
        for suit, shift in zip(suits, _SHIFTS, strict=True):
            while self._suit_score(suit):
                _, used = self._first_step(suit)
                suit -= used
                if meld := sequences().get((used & _HEARTS) << shift | used & _JOKER):
                    found.append(meld)
        return tuple(found)

    def _worth(self, meld: Meld) -> int:
        return meld.points * self.per_point + len(meld.cards) * self.per_card

    def _splits(self, hand: Tally) -> list[tuple[Tally, int, Melds]]:
        """Each way to take sets out of a hand: the cards left, the sets' score, and the sets."""
        selections = self._cached_selections
        splits: list[tuple[Tally, int, Melds]] = [(hand, 0, ())]
        for family in _FAMILIES:
            if len(selections(hand & family)) > 1:
                splits = [
                    (left - used, score + worth, chosen + melds)
                    for left, score, chosen in splits
                    for used, worth, melds in selections(left & family)
                ]
        return splits

    def _selections(self, family: Tally) -> tuple[Selection, ...]:
        """For each subset of these cards that makes sets, the best sets. The first is empty."""
        best: dict[Tally, Selection] = {0: (0, 0, ())}
        for first, meld in sets().items():
            if holds(family, first):
                for others, worth, melds in self._cached_selections(family - first):
                    used, worth = first + others, worth + self._worth(meld)
                    if used not in best or worth > best[used][1]:
                        best[used] = used, worth, (meld, *melds)
        return tuple(best.values())

    def _sequence_score(self, hand: Tally) -> int:
        score = self._suit_score
        hearts, spades = hand & _HEARTS, hand >> SUIT_BITS & _HEARTS
        diamonds = hand >> 2 * SUIT_BITS & _HEARTS
        in_hearts, in_spades, in_diamonds = score(hearts), score(spades), score(diamonds)
        if not hand & _JOKER:
            return in_hearts + in_spades + in_diamonds
        return max(
            score(hearts | _JOKER) + in_spades + in_diamonds,
            in_hearts + score(spades | _JOKER) + in_diamonds,
            in_hearts + in_spades + score(diamonds | _JOKER),
        )

    def _score_suit(self, suit: Tally) -> int:
        """Callers shift any suit into the bits of hearts, so that all three share one cache."""
        return self._first_step(suit)[0] if suit & _HEARTS else 0

    def _first_step(self, suit: Tally) -> tuple[int, Tally]:
        """A suit's best score, and what goes first: its lowest card, alone or in a sequence."""
        lowest = _lowest(suit)
        best = self._suit_score(suit - lowest), lowest
        for used, meld in _sequences_from(lowest):
            if holds(suit, used):
                best = max(best, (self._worth(meld) + self._suit_score(suit - used), used))
        return best


def _lowest(hand: Tally) -> Tally:
    return 1 << ((hand & -hand).bit_length() - 1 & ~1)


@cache
def _sequences_from(lowest: Tally) -> tuple[tuple[Tally, Meld], ...]:
    return tuple((used, meld) for used, meld in sequences().items() if _lowest(used) == lowest)


# The larger weight is so large that the smaller one only breaks ties.
MOST_POINTS = Solver(per_point=64, per_card=1)
MOST_CARDS = Solver(per_point=1, per_card=256)
