"""A regular's judgement: what each move is worth, together with the hand that it leaves."""

from operator import mul

from cardhall_bots.big_two.appraisal import HOLDING, Appraisal, Plan, Signs, Weights
from cardhall_bots.big_two.kernel import Option, Trick, by_size, options_of
from cardhall_bots.big_two.threats import Threats
from cardhall_bots.big_two.weights import WEIGHTS
from cardhall_games.big_two.combinations import POWER
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.cards import Cards
from cardhall_games.moves import Seat

_CERTAIN_WIN = 100.0
_LONG_HAND = 5
# Nobody can mend this mistake, and the learned weights do not tell it from lesser ones.
_FEEDING_THE_NEXT_PLAYER = -8.0


class Judgement:
    """One seat's opinion of its moves at one moment."""

    def __init__(self, seat: Seat, hand: int, trick: Trick, appraisal: Appraisal) -> None:
        self._seat, self._hand, self._trick, self._appraisal = seat, hand, trick, appraisal
        self._others = trick.held_by_others(seat)
        self._urgency = 1 / min(self._others)

    def worth(self, option: Option | None) -> float:
        left = self._hand ^ option[0] if option else self._hand
        if not left:
            return _CERTAIN_WIN
        plan = self._appraisal.plan(left)
        name, signs = self._signs_of_play(option, plan) if option else self._signs_of_pass()
        worth_of_move: float = sum(map(mul, self._appraisal.weights[name], signs))
        return plan.worth + worth_of_move + _FEEDING_THE_NEXT_PLAYER * self._next_goes_out(option)

    def reasons(self, option: Option | None) -> list[tuple[str, Signs]]:
        """The signs whose weights are learned, each with the name of its weights."""
        plan = self._appraisal.plan(self._hand ^ option[0] if option else self._hand)
        kept = [(HOLDING[part.size], part.signs) for part in plan.parts]
        return [*kept, self._signs_of_play(option, plan) if option else self._signs_of_pass()]

    def _next_goes_out(self, option: Option | None) -> float:
        """The chance that the next player has a last card, and that it beats what is left them."""
        table = option[1] if option else self._trick.to_beat
        if table and len(table.cards) == 1 and self._trick.held_by_next(self._seat) == 1:
            return self._appraisal.threats.against(table)[1]
        return 0.0

    def _signs_of_play(self, option: Option, rest: Plan) -> tuple[str, Signs]:
        played, urgency = self._appraisal.part(*option), self._urgency
        size, control, height = played.size, played.control, 1 - played.higher
        runs_out, ready = rest.prospects()
        regains = max([part.control for part in rest.parts if part.size == size], default=0.0)
        signs = (
            control,
            control * runs_out,
            control * ready,
            control * urgency,
            (1 - control) * regains,
            (1 - control) * regains * ready,
            runs_out,
            1 / len(rest.parts),
            height,
            height * urgency,
            played.higher if size == 1 and urgency == 1 else 0.0,  # it lets a last card out
            1 - control if size > 1 and size in self._others else 0.0,  # or a last play
            size == 1,
            size == 5,
            urgency if size == 1 else 0.0,
        )
        return "follow" if self._trick.to_beat else "lead", signs

    def _signs_of_pass(self) -> tuple[str, Signs]:
        trick, table, others = self._trick, self._trick.to_beat, self._others
        lets_a_last_card_out = 0.0
        if table and len(table.cards) == 1 and 1 in others:
            _, lets_a_last_card_out = self._appraisal.threats.against(table)
        signs = (
            1.0,
            self._urgency,
            1 / trick.held[trick.played_by],
            lets_a_last_card_out,
            trick.held[self._seat] / HAND_SIZE,
            sum(others) / len(others) / HAND_SIZE,
            (trick.played_by - self._seat) % len(trick.held) / len(others),
            trick.pass_locks_out,
        )
        return "pass", signs


class Regular:
    """A seat that plays by its judgement, counting the cards as they go."""

    def __init__(self, seat: Seat, hand: Cards, unseen: Cards, weights: Weights = WEIGHTS) -> None:
        self._seat, self._weights = seat, weights
        self._unseen = sorted(POWER[card] for card in unseen)
        self._options = options_of(hand)
        self._sized = by_size(self._options)
        self._starting_at: dict[int, list[Option]] = {}
        for bits, play in self._options:
            self._starting_at.setdefault(bits & -bits, []).append((bits, play))
        self._appraisals: dict[tuple[int, ...], Appraisal] = {}
        self._choices: dict[tuple[Appraisal, int, int, int, bool], Option | None] = {}

    def play(self, hand: int, trick: Trick) -> Option | None:
        moves = self.moves(hand, trick)
        if len(moves) == 1:
            return moves[0]
        appraisal = self._appraise(trick)
        # Playouts meet much the same choice again and again.
        weakest_answer = moves[0][0] if trick.to_beat and moves[0] else 0
        shortest_hand = min(*trick.held_by_others(self._seat), _LONG_HAND)
        choice = (
            appraisal,
            hand,
            weakest_answer,
            shortest_hand,
            trick.held_by_next(self._seat) == 1,
        )
        if choice not in self._choices:
            judgement = Judgement(self._seat, hand, trick, appraisal)
            self._choices[choice] = max(moves, key=judgement.worth)
        return self._choices[choice]

    def moves(self, hand: int, trick: Trick) -> list[Option | None]:
        """None is a pass."""
        if trick.to_beat is None:
            return [option for option in self._options if option[0] & hand == option[0]]
        to_beat, fitting = trick.to_beat.strength, self._sized[len(trick.to_beat.cards)]
        return [*[o for o in fitting if o[0] & hand == o[0] and o[1].strength > to_beat], None]

    def judge(self, hand: int, trick: Trick) -> Judgement:
        return Judgement(self._seat, hand, trick, self._appraise(trick))

    def _appraise(self, trick: Trick) -> Appraisal:
        unseen = self._unseen[:]
        for seat, play in trick.played:
            if seat != self._seat:
                for card in play.cards:
                    unseen.remove(POWER[card])
        # Appraising is most of a playout's work, so moments that look alike share an appraisal.
        likeness = (len(unseen) // 5, *unseen[-2:])
        if likeness not in self._appraisals:
            threats = Threats(unseen, trick.held_by_others(self._seat))
            self._appraisals[likeness] = Appraisal(self._starting_at, threats, self._weights)
        return self._appraisals[likeness]
