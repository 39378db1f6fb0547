"""What cards are worth at the showdown."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, Rank
from cardhall_games.end320 import texts
from cardhall_games.end320.house_rules import HouseRules

_ATTACHED_EIGHT = 10
_SCORING_JOKER = 10
_SHOWN_FIRST = {Rank.JOKER: 3, Rank.ACE: 2, Rank.EIGHT: 1}


class EndHand(Struct, frozen=True):
    doubled: int  # the sum that each ace then doubles
    doublings: int
    added_last: int
    counted: int

    @property
    def points(self) -> int:
        return (self.doubled << self.doublings) + self.added_last

    @property
    def working(self) -> str:
        """The arithmetic, such as "38 x 4 + 7"."""
        times = f" x {1 << self.doublings}" if self.doublings else ""
        plus = f" + {self.added_last}" if self.added_last else ""
        return f"{self.doubled}{times}{plus}"

    @property
    def name(self) -> str:
        points, counted = self.points, self.counted
        if self.doublings or self.added_last:
            return texts.END_HAND_WORKED(points=points, working=self.working, counted=counted)
        return texts.END_HAND(points=points, counted=counted)


def face_value(card: Card) -> int:
    """What a card adds as the add-on card. A 2 to a king scores this in a hand too."""
    return 0 if card is Card.JOKER else min(int(card.rank), 10)


def in_order(hand: Iterable[Card]) -> Cards:
    """The most useful first: jokers, aces, eights, then the rest from the top."""
    return tuple(
        sorted(hand, key=lambda card: (_SHOWN_FIRST.get(card.rank, 0), card), reverse=True)
    )


@lru_cache(maxsize=4096)
def best_end_hand(hand: Cards, rules: HouseRules, add_on: Card | None = None) -> EndHand:
    """Most points, then fewest counted cards."""
    if add_on is not None and not rules.aces_double_add_on:
        return replace(best_end_hand(hand, rules), added_last=face_value(add_on))
    ranks = [card.rank for card in hand]
    aces, jokers, eights = ranks.count(Rank.ACE), ranks.count(Rank.JOKER), ranks.count(Rank.EIGHT)
    plain = [face_value(card) for card in in_order(hand)[jokers + aces + eights :]]
    counted = plain[: rules.end_hand or None]
    extra = 0 if add_on is None else face_value(add_on)

    def with_scoring_jokers(scoring: int) -> EndHand:
        total = sum(counted) + scoring * _SCORING_JOKER + eights * _ATTACHED_EIGHT
        if eights and not counted and not scoring:  # one eight scores, so that the rest count
            total += Rank.EIGHT - _ATTACHED_EIGHT
        return EndHand(total + extra, aces + jokers - scoring, 0, max(1, len(counted)))

    return max(map(with_scoring_jokers, range(jokers + 1)), key=lambda each: each.points)
