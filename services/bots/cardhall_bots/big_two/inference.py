"""Infers the opponents' cards and styles from their passes and plays."""

from collections.abc import Iterator
from random import Random

from msgspec import convert

from cardhall_bots.big_two.opponents import careful, eager
from cardhall_bots.big_two.playout import Policy, all_bits, plays_in
from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.big_two.ranking import Ranking
from cardhall_games.big_two.sampling import Unseen
from cardhall_games.big_two.state import HouseRules
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED
from cardhall_games.cards import PACK, Cards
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

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.skipped: set[int] = set()  # the powers of the cards that it would have played
        self.chance_eager = 1 - _PRIOR_CHANCE_CAREFUL
        self._passed_on: dict[int, Play] = {}  # by size, the weakest play that they passed on

    def see_pass(self, table: Play) -> None:
        size = len(table.cards)
        if not self._passed_below(table):
            self._passed_on[size] = table
        if size == 1:
            self.skipped.update(range(table.power + 1, len(PACK)))

    def see_play(self, play: Play, table: Play | None) -> None:
        powers = [self._ranking.power[card] for card in play.cards]
        if self._passed_below(play) or not self.skipped.isdisjoint(powers):
            self.chance_eager = 0.0
        elif self.chance_eager:
            self.chance_eager = 1 - (1 - self.chance_eager) * _CAREFUL_DECAY_PER_PLAY
        if table is None:
            lowest = min(powers)
            above_its_rank = lowest // 4 * 4 + 4
            self.skipped.update(range(lowest if len(powers) == 5 else above_its_rank))
        elif len(powers) == 1:
            self.skipped.update(range(table.power + 1, powers[0]))

    def see_guard(self, single: Play) -> None:
        """The house rules made them play their highest card, which tells nothing of their style."""
        self.skipped.update(range(single.power + 1, len(PACK)))

    def likelihoods(self, unseen: Cards, held: int) -> list[float]:
        """By card: how well it would fit in this player's hand, from 0 to 1."""
        powers = self._ranking.power
        if sum(powers[card] not in self.skipped for card in unseen) < held:
            self.chance_eager = 0.0
        held_back = (1 - self.chance_eager) ** 2 * _CHANCE_CAREFUL_HOLDS_BACK
        return [held_back if power in self.skipped else 1.0 for power in powers]

    def policy(self, hand: Cards, rng: Random) -> Policy:
        """How this opponent plays this hand in a playout: eagerly or carefully."""
        options = plays_in(hand, self._ranking)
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
    house = convert(situation.options, HouseRules)
    models = [OpponentModel(house.ranking) for _ in range(situation.seats)]
    table, guarding = None, set()
    for event in situation.history:
        if event.seat is None:
            continue
        if event.kind == PLAYED and (play := identify(event.cards, house.ranking)):
            if event.seat in guarding and len(play.cards) == 1:
                models[event.seat].see_guard(play)
            else:
                models[event.seat].see_play(play, table)
            if house.guard_last_card and event.amount == 1:
                guarding.add((event.seat - 1) % situation.seats)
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
    holders = [*zip(hands, fits, strict=True), (undealt, [1.0] * len(PACK))]
    # The lowest cards stay where they were dealt, since it is known who had the lowest.
    settled = unseen.lowest_dealt(hands)
    slots = [
        (held, place, fit)
        for seat, (held, fit) in enumerate(holders)
        for place, card in enumerate(held)
        if seat != unseen.seat and unseen.ranking.power[card] > settled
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
        yield [unseen.ranking.in_order(hand) for hand in hands]
        swaps = min(swaps, _SWAPS_BETWEEN_DEALS)
