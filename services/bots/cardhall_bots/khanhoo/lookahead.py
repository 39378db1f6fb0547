"""`hard`'s policy: it also values each card that may come next, and samples of the next few.

The weights and margins are rounded from a simultaneous-perturbation search over 50,000 pairs of
three-player deals, against `easy` and against itself, for the lead in points over the other two.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean

from cardhall_bots.khanhoo.evaluation import LiveCopies, points_and_melded
from cardhall_bots.khanhoo.policy import HeuristicPolicy
from cardhall_games.cards import Card, Cards
from cardhall_games.khanhoo.pack import ONE, Tally, size, tally

_LOOSE_CARD_COST = 0.4
_NEARLY_OUT = (4.2, 0.8, 0.3, 0.3)  # for a hand with 0, 1, 2 and 3 loose cards
# How much of the gain from one copy of a card is counted, by the points that the card adds.
# Cards that add more can also be bumped, and are worth waiting for.
_SHARE_BY_POINTS = (0.04, 0.04, 0.085, 0.085, 0.085, 0.085, 0.15)
_WAY_OUT_WEIGHT = 1.4
_WAY_OUT_OVERLAP = 1.0

_CLOSE_CALL = 0.7
_MOST_CANDIDATES = 3
_SAMPLE_WEIGHT = 0.5


class LookaheadPolicy(HeuristicPolicy):
    take_margin = 1.0
    bump_margin = 0.4
    contest_margin = -0.8
    show_margin = -0.5

    def __init__(self, hand: Cards, live: LiveCopies, next_cards: Iterable[Tally]) -> None:
        """`next_cards` yields samples of the next few cards, used only for a close discard."""
        super().__init__(hand, live)
        self._next_cards = next_cards
        self._coming = [(ONE[card], chance) for card, chance in live.items() if chance]

    def value(self, hand: Tally) -> float:
        """The melds as they stand, and a share of what each next card would add."""
        held = size(hand)
        points, melded = points_and_melded(hand)
        now = _value(points, held - melded)
        expected = expected_out = out_share = 0.0
        for card, chance in self._coming:
            if hand & card << 1:  # both copies are held already
                continue
            then_points, then_melded = points_and_melded(hand + card)
            gain = _value(then_points, held - then_melded) - now
            if gain <= 0:
                continue
            share = chance * _SHARE_BY_POINTS[min(max(then_points - points, 0), 6)]
            if melded < held <= then_melded:
                expected_out += share * gain
                out_share += share
            else:
                expected += share * gain
        # A hand goes out only once, so each further card that would let it counts for less.
        return now + expected + _WAY_OUT_WEIGHT * expected_out / (1 + _WAY_OUT_OVERLAP * out_share)

    def discard(self, allowed: Sequence[Card]) -> Card:
        values = self.values_left(self.hand, self.least_promising_first(allowed))
        ranked = sorted(values, key=lambda card: -values[card])[:_MOST_CANDIDATES]
        close = [card for card in ranked if values[card] > values[ranked[0]] - _CLOSE_CALL]
        if len(close) == 1:
            return close[0]
        whole, held = tally(self.hand), len(self.hand) - 1
        outcomes: dict[Card, list[float]] = {card: [] for card in close}
        for coming in self._next_cards:
            for card in close:
                points, melded = points_and_melded(whole - ONE[card] + coming)
                outcomes[card].append(_value(points, held - melded))
        return max(close, key=lambda card: values[card] + _SAMPLE_WEIGHT * fmean(outcomes[card]))


def _value(points: int, loose: int) -> float:
    loose = max(loose, 0)
    nearly_out = _NEARLY_OUT[loose] if loose < len(_NEARLY_OUT) else 0
    return points + nearly_out - _LOOSE_CARD_COST * loose
