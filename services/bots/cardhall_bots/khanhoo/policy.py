"""`medium`'s policy: it plays for melds that score, and for fewer loose cards."""

from collections.abc import Sequence
from functools import cache, lru_cache

from cardhall_bots.khanhoo.evaluation import LiveCopies, loose_cards, points_and_melded
from cardhall_games.cards import Card, Cards, without
from cardhall_games.khanhoo.hands import full_arrangement, ways_out
from cardhall_games.khanhoo.melds import sequences, sets
from cardhall_games.khanhoo.pack import JOKER, ONE, Tally, in_order, size, tally
from cardhall_games.khanhoo.state import OUT_BONUS, Phase
from cardhall_games.khanhoo.vocabulary import BUMP, DISCARD, DRAW, OUT, PASS, SHOW, TAKE
from cardhall_games.moves import Move

# Every weight and margin here is an estimate.
_LOOSE_CARD_COST = 0.6
_SECOND_MISSING_CARD = 0.1  # the weight of a meld that lacks two cards instead of one
_SPARE_TWIN = 0.3  # the weight of a meld that the card's twin could make instead

# What getting the discard must add to the hand, to be worth the draw that it replaces.
_TAKE_MARGIN, _BUMP_MARGIN = 1.1, 0.9
_MARGIN_WITH_NO_DRAW = -0.1  # passing in a contest gets none, and nor does showing a twin


class HeuristicPolicy:
    """Values a hand by the melds that it holds now. All values are in points."""

    def __init__(self, hand: Cards, live: LiveCopies) -> None:
        self.hand = hand
        self.live = live

    def move(self, phase: str, top: Cards, moves: Sequence[Move]) -> Move:
        """Choose among the legal moves. `top` holds the top discard, if there is one."""
        if len(moves) == 1:
            return moves[0]
        if phase == Phase.DISCARD:
            if ways := ways_out(self.hand):
                return Move.of(OUT, ways[0][0])
            return Move.of(DISCARD, self._discard([move.cards[0] for move in moves]))
        if phase == Phase.DRAW:
            return Move(TAKE if self._gain_by_taking(*top) > _TAKE_MARGIN else DRAW)
        if phase == Phase.TAKE:
            return Move(TAKE if self._gain_by_taking(*top) > _MARGIN_WITH_NO_DRAW else SHOW)
        gains = {
            bump: self._gain_by_bumping(bump.cards, *top) for bump in moves if bump.verb == BUMP
        }
        best = max(gains, key=gains.__getitem__)
        margin = _BUMP_MARGIN if phase == Phase.BUMP else _MARGIN_WITH_NO_DRAW
        return best if gains[best] > margin else Move(PASS)

    def _discard(self, allowed: Sequence[Card]) -> Card:
        """Of those that leave the most, the least promising."""
        loose = loose_cards(self.hand)
        in_turn = sorted(allowed, key=lambda card: (card is JOKER, self._potential(card, loose)))
        return max(in_turn, key=lambda card: _value_left(self.hand, card))

    def _potential(self, card: Card, loose: Cards) -> float:
        """The melds that this card may yet make with other loose cards and cards to come."""
        others = without(loose, (card,)) if card in loose else loose
        potential = 0.0
        for first, second, value in _melds_with(card):
            if first in others:
                chance = self.live[second]
            elif second in others:
                chance = self.live[first]
            else:
                chance = self.live[first] * self.live[second] * _SECOND_MISSING_CARD
            is_spare = card in others and card not in (first, second)
            potential += value * chance * (_SPARE_TWIN if is_spare else 1)
        return potential

    def _gain_by_taking(self, top: Card) -> float:
        allowed = [card for card in dict.fromkeys(self.hand) if card is not top]
        return self._gain(in_order((*self.hand, top)), allowed)

    def _gain_by_bumping(self, pair: Cards, top: Card) -> float:
        rest = without(self.hand, pair)
        return sets()[tally((*pair, top))].points + self._gain(rest, rest)

    def _gain(self, hand: Cards, allowed: Sequence[Card]) -> float:
        """The gain from holding these cards and discarding one, with the bonus if that goes out."""
        gain = max(_value_left(hand, card) for card in allowed) - _melds_value(tally(self.hand))
        if ways_out(hand) and not full_arrangement(self.hand):
            return gain + OUT_BONUS
        return gain


def _value_left(hand: Cards, discard: Card) -> float:
    return _melds_value(tally(hand) - ONE[discard])


@lru_cache(256)
def _melds_value(hand: Tally) -> float:
    points, melded = points_and_melded(hand)
    return points - _LOOSE_CARD_COST * (size(hand) - melded)


@cache
def _melds_with(card: Card) -> tuple[tuple[Card, Card, float], ...]:
    """The other two cards of each natural three-card meld, and the meld's value."""
    found = []
    for meld in (*sets().values(), *sequences().values()):
        if len(meld.cards) == 3 and card in meld.cards and JOKER not in meld.cards:
            first, second = without(meld.cards, (card,))
            found.append((first, second, meld.points + 3 * _LOOSE_CARD_COST))
    return tuple(found)
