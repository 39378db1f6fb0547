"""A regular's judgement: what a hand is worth, and so what each move is worth.

Every worth is a weighted sum of signs. scripts/tune_big_two.py learns the weights.
"""

from collections.abc import Mapping, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from cardhall_bots.big_two.kernel import Option, Trick, by_size, options_of
from cardhall_bots.big_two.threats import Threats
from cardhall_bots.big_two.weights import WEIGHTS
from cardhall_games.big_two.combinations import POWER
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.cards import Cards
from cardhall_games.moves import Seat

Weights = Mapping[str, Sequence[float]]
Signs = tuple[float, ...]

_HOLDING = {1: "hold single", 2: "hold pair", 3: "hold triple", 5: "hold five"}
_CERTAIN_WIN = 100.0


class Held(NamedTuple):
    """A play, as a part of a hand."""

    bits: int
    size: int
    control: float  # the chance that it wins its trick
    higher: float  # the share of the unseen cards above it
    signs: Signs
    worth: float


class Judgement:
    """One seat's opinion of its moves at one moment."""

    def __init__(
        self,
        seat: Seat,
        hand: int,
        options: Sequence[Option],
        unseen: Sequence[int],
        trick: Trick,
        weights: Weights = WEIGHTS,
    ) -> None:
        self._seat, self._hand, self._trick, self._weights = seat, hand, trick, weights
        self._others = trick.held[:seat] + trick.held[seat + 1 :]
        self._urgency = 1 / min(self._others)
        self._threats = Threats(unseen, self._others)
        self._held: dict[int, Held] = {}
        self._starting_at: dict[int, list[Held]] = {}
        self._plans: dict[int, tuple[float, tuple[Held, ...]]] = {0: (0.0, ())}
        for bits, play in options:
            if bits & hand == bits:
                size, (answers, higher) = len(play.cards), self._threats.against(play)
                control = exp(-answers)
                signs = (1.0, 1 - higher, exp(-answers / 4), control)
                worth = sum(map(mul, weights[_HOLDING[size]], signs))
                self._held[bits] = held = Held(bits, size, control, higher, signs, worth)
                self._starting_at.setdefault(bits & -bits, []).append(held)

    def worth(self, option: Option | None) -> float:
        """Of a play, or of a pass, together with the hand that it leaves."""
        left = self._hand ^ option[0] if option else self._hand
        if not left:
            return _CERTAIN_WIN
        worth, plan = self._plan(left)
        name, signs = self._signs_of_move(option, plan)
        return worth + sum(map(mul, self._weights[name], signs))

    def reasons(self, option: Option | None) -> list[tuple[str, Signs]]:
        """The signs that `worth` adds up, each with the name of its weights."""
        _, plan = self._plan(self._hand ^ option[0] if option else self._hand)
        kept = [(_HOLDING[held.size], held.signs) for held in plan]
        return [*kept, self._signs_of_move(option, plan)]

    def _plan(self, hand: int) -> tuple[float, tuple[Held, ...]]:
        """The split of a hand into plays that is worth most."""
        if known := self._plans.get(hand):
            return known
        best: tuple[float, tuple[Held, ...]] = (-_CERTAIN_WIN, ())
        for held in self._starting_at[hand & -hand]:
            if held.bits & hand == held.bits:
                worth, rest = self._plan(hand ^ held.bits)
                if held.worth + worth > best[0]:
                    best = (held.worth + worth, (held, *rest))
        self._plans[hand] = best
        return best

    def _signs_of_move(self, option: Option | None, plan: tuple[Held, ...]) -> tuple[str, Signs]:
        if option is None:
            return "pass", self._signs_of_pass()
        played, urgency = self._held[option[0]], self._urgency
        size, control = played.size, played.control
        controls = sorted([held.control for held in plan])
        runs_out = 1.0  # every play but the last wins its trick
        for each in controls[1:]:
            runs_out *= each
        ready = 1 / (1 + exp(-2 * (2 * sum(controls) - len(plan) + 1.5)))
        regains = max([held.control for held in plan if held.size == size], default=0.0)
        signs = (
            control,
            control * runs_out,
            control * ready,
            control * urgency,
            (1 - control) * regains,
            (1 - control) * regains * ready,
            runs_out,
            1 / len(plan),
            1 - played.higher,
            (1 - played.higher) * urgency,
            played.higher if size == 1 and urgency == 1 else 0.0,  # lets a last card out
            1 - control if size > 1 and size in self._others else 0.0,
            size == 1,
            size == 5,
            urgency if size == 1 else 0.0,
        )
        return "follow" if self._trick.to_beat else "lead", signs

    def _signs_of_pass(self) -> Signs:
        trick, urgency = self._trick, self._urgency
        seats_to_the_player = (trick.played_by - self._seat) % len(trick.held)
        table = trick.to_beat
        lets_out = urgency == 1 and table and len(table.cards) == 1
        return (
            1.0,
            urgency,
            1 / trick.held[trick.played_by],
            self._threats.against(table)[1] if table and lets_out else 0.0,
            trick.held[self._seat] / HAND_SIZE,
            sum(self._others) / len(self._others) / HAND_SIZE,
            seats_to_the_player / len(self._others),
            trick.pass_locks_out,
        )


class Regular:
    """A seat that plays by its judgement, counting the cards as they go."""

    def __init__(self, seat: Seat, hand: Cards, unseen: Cards, weights: Weights = WEIGHTS) -> None:
        self._seat, self._weights = seat, weights
        self._unseen = sorted(POWER[card] for card in unseen)
        self._options = options_of(hand)
        self._sized = by_size(self._options)

    def play(self, hand: int, trick: Trick) -> Option | None:
        moves = self.moves(hand, trick)
        return moves[0] if len(moves) == 1 else max(moves, key=self.judge(hand, trick).worth)

    def moves(self, hand: int, trick: Trick) -> list[Option | None]:
        """None is a pass."""
        table = trick.to_beat
        if table is None:
            return [option for option in self._options if option[0] & hand == option[0]]
        fitting = self._sized[len(table.cards)]
        return [
            *[o for o in fitting if o[0] & hand == o[0] and o[1].strength > table.strength],
            None,
        ]

    def judge(self, hand: int, trick: Trick) -> Judgement:
        unseen = self._unseen[:]
        for seat, play in trick.played:
            if seat != self._seat:
                for card in play.cards:
                    unseen.remove(POWER[card])
        return Judgement(self._seat, hand, self._options, unseen, trick, self._weights)
