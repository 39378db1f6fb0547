"""The value of a hand: its best partition into plays, given the cards still unseen."""

from collections.abc import Mapping, Sequence
from math import exp, prod
from operator import mul

from msgspec import Struct

from cardhall_bots.big_two.playout import HeldPlay
from cardhall_bots.big_two.threats import Threats

# Every value is a weighted sum of features. scripts/tune_big_two.py learns the weights.
Features = tuple[float, ...]
Weights = Mapping[str, Sequence[float]]

HOLDING = {1: "hold single", 2: "hold pair", 3: "hold triple", 5: "hold five"}


class ScoredPlay(Struct, frozen=True):
    size: int
    control: float  # the chance that it wins its trick
    higher: float  # the share of the unseen cards that are higher
    features: Features
    value: float


class Partition(Struct, frozen=True):
    value: float
    parts: tuple[ScoredPlay, ...]

    def chances_to_go_out(self) -> tuple[float, float]:
        """Two estimates of the chance of going out, starting from a lead.

        The first needs every play but the weakest to win its trick. The second lets each play
        that wins a trick make up for one that doesn't.
        """
        controls = sorted([part.control for part in self.parts])
        spare_leads = 2 * sum(controls) - len(controls) + 1.5
        return prod(controls[1:]), 1 / (1 + exp(-2 * spare_leads))


class HandEvaluator:
    """Values one hand and any subset of it, caching the results."""

    def __init__(
        self, starting_at: Mapping[int, Sequence[HeldPlay]], threats: Threats, weights: Weights
    ) -> None:
        """`starting_at` is the hand's plays, by the bit of their lowest card."""
        self.threats, self.weights = threats, weights
        self._starting_at = starting_at
        self._scored: dict[int, ScoredPlay] = {}
        self._partitions = {0: Partition(0.0, ())}

    def score(self, option: HeldPlay) -> ScoredPlay:
        if known := self._scored.get(option.bits):
            return known
        size, (answers, higher) = len(option.play.cards), self.threats.against(option.play)
        control = exp(-answers)
        features = (1.0, 1 - higher, exp(-answers / 4), control)
        value = sum(map(mul, self.weights[HOLDING[size]], features))
        self._scored[option.bits] = part = ScoredPlay(size, control, higher, features, value)
        return part

    def partition(self, hand: int) -> Partition:
        """The partition with the highest value."""
        if known := self._partitions.get(hand):
            return known
        best = None
        for option in self._starting_at[hand & -hand]:
            if option.bits & hand == option.bits:
                part, rest = self.score(option), self.partition(hand ^ option.bits)
                if best is None or part.value + rest.value > best.value:
                    best = Partition(part.value + rest.value, (part, *rest.parts))
        assert best, "the lowest card is a play by itself"
        self._partitions[hand] = best
        return best
