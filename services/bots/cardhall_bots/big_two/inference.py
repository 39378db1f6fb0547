"""Infers the opponents' cards and styles from their passes and plays."""

from collections.abc import Iterator
from random import Random

from cardhall_bots.big_two.opponents import careful, eager
from cardhall_bots.big_two.playout import Policy, all_bits, plays_in
from cardhall_games.big_two.combinations import POWER, Play, identify, in_order
from cardhall_games.big_two.sampling import Unseen
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED
from cardhall_games.cards import Cards
from cardhall_games.situation import Situation

# These are estimates, not tuned.
_PRIOR_CHANCE_CAREFUL = 0.6
_CAREFUL_DECAY_PER_PLAY = 0.55
_CHANCE_CAREFUL_HOLDS_BACK = 0.5
_SWAPS_BETWEEN_DEALS = 80


class OpponentModel:
    """What one opponent's moves reveal. The styles are those of opponents.py.

    An eager player would have played certain cards by now, had they held them. One who later
    plays such a card must be a careful player, whose passes reveal less.
    """

    def __init__(self) -> None:
        self.skipped: set[int] = set()  # the powers of the cards that it would have played
        self.chance_eager = 1 - _PRIOR_CHANCE_CAREFUL
        self._passed_on: dict[int, Play] = {}  # by size, the weakest play that they passed on

    def see_pass(self, table: Play) -> None:
        size = len(table.cards)
        if not self._passed_below(table):
            self._passed_on[size] = table
        if size == 1:
            self.skipped.update(range(POWER[table.cards[0]] + 1, len(POWER)))

    def see_play(self, play: Play, table: Play | None) -> None:
        powers = [POWER[card] for card in play.cards]
        if self._passed_below(play) or not self.skipped.isdisjoint(powers):
            self.chance_eager = 0.0
        elif self.chance_eager:
            self.chance_eager = 1 - (1 - self.chance_eager) * _CAREFUL_DECAY_PER_PLAY
        if table is None:
            lowest = min(powers)
            above_its_rank = lowest // 4 * 4 + 4
            self.skipped.update(range(lowest if len(powers) == 5 else above_its_rank))
        elif len(powers) == 1:
            self.skipped.update(range(POWER[table.cards[0]] + 1, powers[0]))

    def likelihoods(self, unseen: Cards, held: int) -> list[float]:
        """By card: how well it would fit in this player's hand, from 0 to 1."""
        if sum(POWER[card] not in self.skipped for card in unseen) < held:
            self.chance_eager = 0.0
        held_back = (1 - self.chance_eager) ** 2 * _CHANCE_CAREFUL_HOLDS_BACK
        return [held_back if power in self.skipped else 1.0 for power in POWER]

    def policy(self, hand: Cards, rng: Random) -> Policy:
        """How this opponent plays this hand in a playout: eagerly or carefully."""
        options = plays_in(hand)
        if rng.random() >= self.chance_eager:
            return careful(options, all_bits(hand))
        # Sampling takes account of single cards only, so drop larger plays that it passed with.
        possible = [o for o in options if len(o.play.cards) == 1 or not self._passed_below(o.play)]
        return eager(possible)

    def _passed_below(self, play: Play) -> bool:
        passed_on = self._passed_on.get(len(play.cards))
        return passed_on is not None and play.beats(passed_on)


def model_opponents(situation: Situation) -> list[OpponentModel]:
    """A model for each seat."""
    models = [OpponentModel() for _ in range(situation.seats)]
    table = None
    for event in situation.history:
        if event.seat is None:
            continue
        if event.kind == PLAYED and (play := identify(event.cards)):
            models[event.seat].see_play(play, table)
            table = play
        elif event.kind == PASSED and table:
            models[event.seat].see_pass(table)
        elif event.kind == LEADS:
            table = None
    return models


def sample_hands(unseen: Unseen, models: list[OpponentModel], rng: Random) -> Iterator[list[Cards]]:
    """An endless series of deals, each about as often as the models make it likely.

    This is Metropolis sampling: two cards are swapped if that makes the deal likelier, and
    otherwise with the ratio of the two likelihoods as the probability.
    """
    hands, undealt = unseen.deal(rng)
    fits = [
        own.likelihoods(unseen.cards, len(hand)) for own, hand in zip(models, hands, strict=True)
    ]
    holders = [*zip(hands, fits, strict=True), (undealt, [1.0] * len(POWER))]
    # The lowest cards stay where they were dealt, since they decided who opened.
    settled = unseen.lowest_dealt(hands)
    slots = [
        (held, place, fit)
        for seat, (held, fit) in enumerate(holders)
        for place, card in enumerate(held)
        if seat != unseen.seat and POWER[card] > settled
    ]
    # The first run is longer, to get away from the uniform deal.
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
