"""What is sure to work, however the unseen cards lie."""

from functools import cache

from msgspec import convert

from cardhall_bots.big_two.playout import HeldPlay, all_bits, plays_in
from cardhall_games.big_two.combinations import Play
from cardhall_games.big_two.plays import can_beat
from cardhall_games.big_two.sampling import Unseen, cards_held
from cardhall_games.big_two.state import HouseRules
from cardhall_games.cards import Cards
from cardhall_games.situation import Situation


class Certainty:
    def __init__(self, situation: Situation) -> None:
        self._hand, self._unseen = situation.hand, Unseen(situation)
        held, seat = cards_held(situation.view), situation.seat
        self._longest = max(held[:seat] + held[seat + 1 :])
        self.next_has_one = held[(seat + 1) % len(held)] == 1
        self._must_guard = (
            self.next_has_one and convert(situation.options, HouseRules).guard_last_card
        )

    def is_unbeatable(self, play: Play) -> bool:
        """Five cards count as beatable while any rival holds as many."""
        kinds = [kind for kind in play.beaten_by if kind.size <= self._longest]
        if len(play.cards) == 5:
            return not kinds
        return not can_beat(self._unseen.cards, play, kinds, self._unseen.ranking)

    def winning_plays(self) -> set[Cards]:
        """The plays that begin a series which goes out, with only its last play beatable."""
        plays = plays_in(self._hand, self._unseen.ranking)
        unbeatable = [held for held in plays if self.is_unbeatable(held.play)]
        last_plays = {held.bits for held in plays}

        def may_lead(held: HeldPlay, hand: int) -> bool:
            is_low_single = len(held.play.cards) == 1 and held.bits << 1 <= hand
            return held.bits & hand == held.bits and not (self._must_guard and is_low_single)

        @cache
        def goes_out(hand: int) -> bool:
            return hand in last_plays or any(
                goes_out(hand ^ held.bits) for held in unbeatable if may_lead(held, hand)
            )

        whole = all_bits(self._hand)
        winning = [held for held in unbeatable if goes_out(whole ^ held.bits)]
        winning += [held for held in plays if held.bits == whole]
        return {held.play.cards for held in winning}
