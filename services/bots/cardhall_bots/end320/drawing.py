"""`medium`'s way of drawing, and a fast playout of the discard turns that are left."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from cardhall_games.cards import Card, Rank
from cardhall_games.end320.end_hand import best_end_hand, face_value
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.moves import Seat

# A card's grade says how much a player wants to keep it. A doubler is an ace or a joker.
TEN, EIGHT, DOUBLER = 10, 11, 12
_SPECIAL_GRADES = {Rank.EIGHT: EIGHT, Rank.ACE: DOUBLER, Rank.JOKER: DOUBLER + 1}
GRADES = tuple(_SPECIAL_GRADES.get(card.rank, face_value(card)) for card in Card)
grade = GRADES.__getitem__

# A threshold is the lowest grade worth keeping. With this one, a player swaps a single card.
SWAP_ONE = 0
Turn = tuple[Seat, int, int]  # a seat, its threshold, and its threshold after a restock

# Summed over a hand, these count its cards of each grade, three bits to a grade.
_tally = tuple(1 << 3 * each for each in GRADES).__getitem__


def usual_threshold(draws_left: int, *, restocked: bool, rules: HouseRules) -> int:
    """Throw all but aces and jokers while there is time to draw more, then settle for tens.

    A stock made from discards has no aces, and few tens.
    """
    if restocked:
        return 9
    if draws_left == 1:
        return TEN
    return EIGHT if rules.end_hand else DOUBLER


class DrawPolicy:
    """The discard turns and the showdown under one set of rules, without checks or events."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._is_draw_card = tuple(map(rules.is_draw_card, Card)).__getitem__
        self._strengths: dict[int, int] = {}

    def split(self, hand: Iterable[Card], threshold: int) -> tuple[list[Card], list[Card]]:
        """The cards to throw, in an order that ends legally, and the cards to keep."""
        ranked = sorted(hand, key=grade)
        count = bisect_left(ranked, threshold, key=grade)
        if self.rules.end_hand and threshold != SWAP_ONE:
            count = max(count, bisect_left(ranked, EIGHT, key=grade) - self.rules.end_hand)
        if count > 1:
            thrown = sorted(ranked[:count], key=self._is_draw_card, reverse=True)
            if self._is_draw_card(thrown[0]):
                return thrown, ranked[count:]
        count = 0 if self.rules.may_stand and not count and threshold != SWAP_ONE else 1
        return ranked[:count], ranked[count:]

    def play_out(
        self,
        hands: list[list[Card]],
        stock: list[Card],
        pile: list[Card],
        turns: Iterable[Turn],
        restock: Callable[[list[Card]], list[Card]],
    ) -> None:
        """Play the turns, changing `hands`, `stock` and `pile` in place."""
        restocked = False
        for seat, threshold, after_restock in turns:
            thrown, kept = self.split(hands[seat], after_restock if restocked else threshold)
            pile += thrown
            count = len(thrown)
            if len(stock) < count:
                stock += restock(pile[:-1])
                del pile[:-1]
                restocked = True
            hands[seat] = kept + stock[:count]
            del stock[:count]

    def strength(self, hand: Sequence[Card], add_on: Card) -> int:
        """A number that orders hands as the showdown does."""
        counts = self.rules.aces_double_add_on
        key = sum(map(_tally, hand)) * 16 + (face_value(add_on) if counts else 0)
        if (known := self._strengths.get(key)) is None:
            best = best_end_hand(tuple(hand), self.rules, add_on if counts else None)
            known = best.points * 8 - (0 if self.rules.end_hand else best.counted)
            self._strengths[key] = known
        return known


draw_policy = lru_cache(maxsize=8)(DrawPolicy)
