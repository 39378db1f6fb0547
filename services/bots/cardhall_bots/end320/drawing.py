"""A regular's way of drawing, quick enough to play out the rest of a deal."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from cardhall_games.cards import Card, Rank
from cardhall_games.end320.end_hand import best_end_hand, face_value
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.moves import Seat

# A card's grade is its place in the order in which a player would part with it.
TEN, EIGHT, DOUBLER = 10, 11, 12
_SPECIAL_GRADES = {Rank.EIGHT: EIGHT, Rank.ACE: DOUBLER, Rank.JOKER: DOUBLER + 1}
GRADES = tuple(_SPECIAL_GRADES.get(card.rank, face_value(card)) for card in Card)
grade = GRADES.__getitem__

# A bar is the lowest grade worth keeping. Under this one, a player swaps a single card.
SWAP_ONE = 0

# Summed over a hand, these count its cards of each grade, three bits to a grade.
_tally = tuple(1 << 3 * each for each in GRADES).__getitem__


def usual_bar(draws_left: int, *, restocked: bool, rules: HouseRules) -> int:
    """Hunt for aces with every other card while there is time, then settle for tens.

    A stock made from discards has no aces to hunt, and few tens.
    """
    if restocked:
        return 9
    if draws_left == 1:
        return TEN
    return EIGHT if rules.end_hand else DOUBLER


class Drawing:
    """The discard turns and the showdown under one set of rules, without checks or events."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._is_draw_card = tuple(map(rules.is_draw_card, Card)).__getitem__
        self._strengths: dict[int, int] = {}

    def part(self, hand: Iterable[Card], bar: int) -> tuple[list[Card], list[Card]]:
        """The cards to throw, in an order that ends legally, and the cards to keep."""
        ranked = sorted(hand, key=grade)
        count = bisect_left(ranked, bar, key=grade)
        if self.rules.end_hand and bar != SWAP_ONE:
            count = max(count, bisect_left(ranked, EIGHT, key=grade) - self.rules.end_hand)
        if count > 1:
            thrown = sorted(ranked[:count], key=self._is_draw_card, reverse=True)
            if self._is_draw_card(thrown[0]):
                return thrown, ranked[count:]
        count = 0 if self.rules.may_stand and not count and bar != SWAP_ONE else 1
        return ranked[:count], ranked[count:]

    def play_out(
        self,
        hands: list[list[Card]],
        stock: list[Card],
        pile: list[Card],
        turns: Iterable[tuple[Seat, int, int]],
        restock: Callable[[list[Card]], list[Card]],
    ) -> None:
        """Take turns in place. Each is a seat, its bar, and its bar once the stock is made anew."""
        restocked = False
        for seat, bar, later_bar in turns:
            thrown, kept = self.part(hands[seat], later_bar if restocked else bar)
            pile += thrown
            count = len(thrown)
            if len(stock) < count:
                stock += restock(pile[:-1])
                del pile[:-1]
                restocked = True
            hands[seat] = kept + stock[:count]
            del stock[:count]

    def strength(self, hand: Sequence[Card], add_on: Card) -> int:
        """The higher of two wins the showdown."""
        counts = self.rules.aces_double_add_on
        key = sum(map(_tally, hand)) * 16 + (face_value(add_on) if counts else 0)
        if (known := self._strengths.get(key)) is None:
            best = best_end_hand(tuple(hand), self.rules, add_on if counts else None)
            known = best.points * 8 - (0 if self.rules.end_hand else best.counted)
            self._strengths[key] = known
        return known


drawing_under = lru_cache(maxsize=8)(Drawing)
