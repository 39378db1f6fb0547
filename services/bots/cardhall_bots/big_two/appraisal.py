"""What a hand is worth: the best way to split it into plays, given the cards still unseen."""

from collections.abc import Mapping, Sequence
from math import exp, prod
from operator import mul

from msgspec import Struct

from cardhall_bots.big_two.kernel import Option
from cardhall_bots.big_two.threats import Threats
from cardhall_games.big_two.combinations import Play

# Every worth is a weighted sum of signs. scripts/tune_big_two.py learns the weights.
Signs = tuple[float, ...]
Weights = Mapping[str, Sequence[float]]

HOLDING = {1: "hold single", 2: "hold pair", 3: "hold triple", 5: "hold five"}


class Part(Struct, frozen=True):
    """A play, as a part of a hand."""

    size: int
    control: float  # the chance that it wins its trick
    higher: float  # the share of the unseen cards above it
    signs: Signs
    worth: float


class Plan(Struct, frozen=True):
    worth: float
    parts: tuple[Part, ...]

    def prospects(self) -> tuple[float, float]:
        """Two guesses at the chance of going out from a lead.

        The first needs every play but the last to win its trick. The second lets each play that
        wins a trick make up for one that doesn't.
        """
        controls = sorted([part.control for part in self.parts])
        spare_leads = 2 * sum(controls) - len(controls) + 1.5
        return prod(controls[1:]), 1 / (1 + exp(-2 * spare_leads))


class Appraisal:
    """Of one hand, and of whatever may be left of it."""

    def __init__(
        self, starting_at: Mapping[int, Sequence[Option]], threats: Threats, weights: Weights
    ) -> None:
        """`starting_at` is the hand's plays, by the bit of their lowest card."""
        self.threats, self.weights = threats, weights
        self._starting_at = starting_at
        self._parts: dict[int, Part] = {}
        self._plans = {0: Plan(0.0, ())}

    def part(self, bits: int, play: Play) -> Part:
        if known := self._parts.get(bits):
            return known
        size, (answers, higher) = len(play.cards), self.threats.against(play)
        control = exp(-answers)
        signs = (1.0, 1 - higher, exp(-answers / 4), control)
        worth = sum(map(mul, self.weights[HOLDING[size]], signs))
        self._parts[bits] = part = Part(size, control, higher, signs, worth)
        return part

    def plan(self, hand: int) -> Plan:
        """The split that is worth most."""
        if known := self._plans.get(hand):
            return known
        best = None
        for bits, play in self._starting_at[hand & -hand]:
            if bits & hand == bits:
                part, rest = self.part(bits, play), self.plan(hand ^ bits)
                if best is None or part.worth + rest.worth > best.worth:
                    best = Plan(part.worth + rest.worth, (part, *rest.parts))
        assert best, "the lowest card is a play by itself"
        self._plans[hand] = best
        return best
