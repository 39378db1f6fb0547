"""Reads the opponents: what their passes and plays say of their cards, and of their style."""

from collections.abc import Iterator
from random import Random

from cardhall_bots.big_two.kernel import Player, options_of, whole
from cardhall_bots.big_two.opponents import careful, eager
from cardhall_games.big_two.combinations import POWER, Play, identify, in_order
from cardhall_games.big_two.sampling import Unseen
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED
from cardhall_games.cards import Cards
from cardhall_games.situation import Situation

# These are estimates, not tuned.
_DOUBT_AT_FIRST = 0.6
_DOUBT_LEFT_AFTER_A_PLAY = 0.55
_HELD_BACK_BY_THE_CAREFUL = 0.5
_SWAPS_BETWEEN_DEALS = 80


class Tells:
    """What one opponent has given away.

    An eager player would have played certain cards by now, had they held them. A player who is
    later seen to hold one is a careful player, whose passes say less.
    """

    def __init__(self) -> None:
        self.skipped: set[int] = set()  # the powers of those cards
        self.trust = 1 - _DOUBT_AT_FIRST  # the chance that the player is eager
        self._let_stand: dict[int, Play] = {}  # by size, the weakest play that they passed on

    def see_pass(self, table: Play) -> None:
        size = len(table.cards)
        if not self._passed_below(table):
            self._let_stand[size] = table
        if size == 1:
            self.skipped.update(range(POWER[table.cards[0]] + 1, len(POWER)))

    def see_play(self, play: Play, table: Play | None) -> None:
        powers = [POWER[card] for card in play.cards]
        if self._passed_below(play) or not self.skipped.isdisjoint(powers):
            self.trust = 0.0
        elif self.trust:
            self.trust = 1 - (1 - self.trust) * _DOUBT_LEFT_AFTER_A_PLAY
        if table is None:
            lowest = min(powers)
            above_its_rank = lowest // 4 * 4 + 4
            self.skipped.update(range(lowest if len(powers) == 5 else above_its_rank))
        elif len(powers) == 1:
            self.skipped.update(range(POWER[table.cards[0]] + 1, powers[0]))

    def likelihoods(self, unseen: Cards, held: int) -> list[float]:
        """By card: how well it would fit in this player's hand, from 0 to 1."""
        if sum(POWER[card] not in self.skipped for card in unseen) < held:
            self.trust = 0.0
        held_back = (1 - self.trust) ** 2 * _HELD_BACK_BY_THE_CAREFUL
        return [held_back if power in self.skipped else 1.0 for power in POWER]

    def imagine(self, hand: Cards, rng: Random) -> Player:
        """This player with this hand, in a style that fits what they have shown."""
        options = options_of(hand)
        if rng.random() >= self.trust:
            return careful(options, whole(hand))
        # The deal heeds only single cards, so larger plays that they can't have are struck out.
        return eager([o for o in options if len(o[1].cards) == 1 or not self._passed_below(o[1])])

    def _passed_below(self, play: Play) -> bool:
        let_stand = self._let_stand.get(len(play.cards))
        return let_stand is not None and play.beats(let_stand)


def read_tells(situation: Situation) -> list[Tells]:
    """By seat."""
    tells = [Tells() for _ in range(situation.seats)]
    table = None
    for event in situation.history:
        if event.seat is None:
            continue
        if event.kind == PLAYED and (play := identify(event.cards)):
            tells[event.seat].see_play(play, table)
            table = play
        elif event.kind == PASSED and table:
            tells[event.seat].see_pass(table)
        elif event.kind == LEADS:
            table = None
    return tells


def likely_hands(unseen: Unseen, tells: list[Tells], rng: Random) -> Iterator[list[Cards]]:
    """Without end, every seat's hand, each deal as often as the tells make it likely.

    This is a Metropolis walk: two cards change places if they fit at least as well, and otherwise
    by chance.
    """
    hands, undealt = unseen.deal(rng)
    fits = [
        own.likelihoods(unseen.cards, len(hand)) for own, hand in zip(tells, hands, strict=True)
    ]
    heaps = [*zip(hands, fits, strict=True), (undealt, [1.0] * len(POWER))]
    # The lowest cards stay where they were dealt, since they decided who opened.
    settled = unseen.lowest_dealt(hands)
    slots = [
        (heap, place, fit)
        for seat, (heap, fit) in enumerate(heaps)
        for place, card in enumerate(heap)
        if seat != unseen.seat and POWER[card] > settled
    ]
    swaps = 4 * _SWAPS_BETWEEN_DEALS if slots else 0
    while True:
        picked = iter(rng.choices(slots, k=2 * swaps))
        for (one, i, one_fit), (other, j, other_fit) in zip(picked, picked, strict=True):
            a, b = one[i], other[j]
            now, then = one_fit[a] * other_fit[b], one_fit[b] * other_fit[a]
            if then >= now or rng.random() * now < then:
                one[i], other[j] = b, a
        yield [in_order(hand) for hand in hands]
        swaps = min(swaps, _SWAPS_BETWEEN_DEALS)
