"""`medium`'s policy: a move's value is a weighted sum of its features, plus the hand it leaves."""

from operator import mul

from cardhall_bots.big_two.hand_value import HOLDING, Features, HandEvaluator, Partition, Weights
from cardhall_bots.big_two.playout import HeldPlay, Trick, by_size, plays_in, with_bombs
from cardhall_bots.big_two.threats import Threats
from cardhall_bots.big_two.weights import WEIGHTS
from cardhall_games.big_two.ranking import Ranking
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.cards import Cards
from cardhall_games.moves import Seat

_CERTAIN_WIN = 100.0
_LONG_HAND = 5
# Letting the next player go out loses the deal. The learned weights underrate that.
_FEEDING_THE_NEXT_PLAYER = -8.0
# A bomb can win the lead at any time, so it is worth most when the rest of the hand is ready to go.
_SPENDING_A_BOMB_EARLY = -2.0


class MoveEvaluator:
    """Values one seat's moves in one position. A move of None is a pass."""

    def __init__(self, seat: Seat, hand: int, trick: Trick, evaluator: HandEvaluator) -> None:
        self._seat, self._hand, self._trick, self._evaluator = seat, hand, trick, evaluator
        self._others = trick.held_by_others(seat)
        self._urgency = 1 / min(self._others)

    def value(self, option: HeldPlay | None) -> float:
        left = self._hand ^ option.bits if option else self._hand
        if not left:
            return _CERTAIN_WIN
        partition = self._evaluator.partition(left)
        name, features = self._play_features(option, partition) if option else self._pass_features()
        move_value: float = sum(map(mul, self._evaluator.weights[name], features))
        if option and option.play.is_bomb:
            move_value += _SPENDING_A_BOMB_EARLY * (1 - partition.chances_to_go_out()[1])
        return partition.value + move_value + _FEEDING_THE_NEXT_PLAYER * self._next_goes_out(option)

    def features(self, option: HeldPlay | None) -> list[tuple[str, Features]]:
        """For training: each group of features in `value`, with the name of its weights."""
        partition = self._evaluator.partition(self._hand ^ option.bits if option else self._hand)
        kept = [(HOLDING[part.size], part.features) for part in partition.parts]
        return [*kept, self._play_features(option, partition) if option else self._pass_features()]

    def _next_goes_out(self, option: HeldPlay | None) -> float:
        """The chance that the next player holds one card, and can go out with it."""
        table = option.play if option else self._trick.to_beat
        if table and len(table.cards) == 1 and self._trick.held_by_next(self._seat) == 1:
            return self._evaluator.threats.against(table)[1]
        return 0.0

    def _play_features(self, option: HeldPlay, rest: Partition) -> tuple[str, Features]:
        played, urgency = self._evaluator.score(option), self._urgency
        size, control, height = played.size, played.control, 1 - played.higher
        runs_out, ready = rest.chances_to_go_out()
        regains = max([part.control for part in rest.parts if part.size == size], default=0.0)
        features = (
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
            played.higher if size == 1 and urgency == 1 else 0.0,  # a last card may beat it
            1 - control if size > 1 and size in self._others else 0.0,  # or a last play may
            size == 1,
            size == 5,
            urgency if size == 1 else 0.0,
        )
        return "follow" if self._trick.to_beat else "lead", features

    def _pass_features(self) -> tuple[str, Features]:
        trick, table, others = self._trick, self._trick.to_beat, self._others
        lets_a_last_card_out = 0.0
        if table and len(table.cards) == 1 and 1 in others:
            _, lets_a_last_card_out = self._evaluator.threats.against(table)
        features = (
            1.0,
            self._urgency,
            1 / trick.held[trick.played_by],
            lets_a_last_card_out,
            trick.held[self._seat] / HAND_SIZE,
            sum(others) / len(others) / HAND_SIZE,
            (trick.played_by - self._seat) % len(trick.held) / len(others),
            trick.pass_locks_out,
        )
        return "pass", features


class LinearPolicy:
    """Plays the move of the highest value, and keeps count of the unseen cards."""

    def __init__(
        self, seat: Seat, hand: Cards, unseen: Cards, ranking: Ranking, weights: Weights = WEIGHTS
    ) -> None:
        self._seat, self._ranking, self._weights = seat, ranking, weights
        self._unseen = sorted(ranking.power[card] for card in unseen)
        self._options = plays_in(hand, ranking)
        self._answers = with_bombs(by_size(self._options))
        self._starting_at: dict[int, list[HeldPlay]] = {}
        for option in self._options:
            self._starting_at.setdefault(option.bits & -option.bits, []).append(option)
        self._evaluators: dict[tuple[int, ...], HandEvaluator] = {}
        self._choices: dict[tuple[HandEvaluator, int, int, int, bool], HeldPlay | None] = {}

    def play(self, hand: int, trick: Trick) -> HeldPlay | None:
        moves = self.moves(hand, trick)
        if len(moves) == 1:
            return moves[0]
        evaluator = self._hand_evaluator(trick)
        # Playouts meet the same decision often, so choices are cached by what matters most.
        weakest_answer = moves[0].bits if trick.to_beat and moves[0] else 0
        shortest_hand = min(*trick.held_by_others(self._seat), _LONG_HAND)
        key = evaluator, hand, weakest_answer, shortest_hand, trick.held_by_next(self._seat) == 1
        if key not in self._choices:
            value = MoveEvaluator(self._seat, hand, trick, evaluator).value
            self._choices[key] = max(moves, key=value)
        return self._choices[key]

    def moves(self, hand: int, trick: Trick) -> list[HeldPlay | None]:
        """The legal moves, weakest first. None is a pass."""
        table = trick.to_beat
        if table is None:
            plays = [option for option in self._options if option.bits & hand == option.bits]
        else:
            fitting = self._answers[len(table.cards)]
            plays = [o for o in fitting if o.bits & hand == o.bits and o.play.beats(table)]
        may_pass = table is not None
        if trick.must_guard:
            highest = 1 << hand.bit_length() - 1
            plays = [o for o in plays if o.bits == highest or len(o.play.cards) > 1]
            may_pass = may_pass and not (plays and plays[0].bits == highest)
        return [*plays, None] if may_pass else [*plays]

    def evaluator(self, hand: int, trick: Trick) -> MoveEvaluator:
        return MoveEvaluator(self._seat, hand, trick, self._hand_evaluator(trick))

    def _hand_evaluator(self, trick: Trick) -> HandEvaluator:
        unseen = self._unseen[:]
        for seat, play in trick.played:
            if seat != self._seat:
                for card in play.cards:
                    unseen.remove(self._ranking.power[card])
        # Valuing hands is most of a playout's work, so similar positions share an evaluator.
        key = (len(unseen) // 5, *unseen[-2:])
        if key not in self._evaluators:
            threats = Threats(unseen, trick.held_by_others(self._seat), self._ranking)
            self._evaluators[key] = HandEvaluator(self._starting_at, threats, self._weights)
        return self._evaluators[key]
