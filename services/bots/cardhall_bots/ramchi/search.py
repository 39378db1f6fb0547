"""What each combination would earn in each round, and the arrangements that earn the most."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

from cardhall_bots.ramchi.combination_index import Arrangement, combination_index
from cardhall_bots.ramchi.usual_opposition import USUAL_GRADES_TO_BEAT
from cardhall_games.ramchi.arrangements import MOST_COMBINATIONS
from cardhall_games.ramchi.state import SEATS

ROUNDS = range(MOST_COMBINATIONS)
UNOPPOSED = -1  # the grade to beat when both opponents have no combination left

# What a player pays who wins no round. Against that, winning round n gains 3n: n saved and 2n won.
_ALL_STAKES = sum(index + 1 for index in ROUNDS)
_TRIED_EACH_ROUND = 8


def grades_to_beat(opponents: Sequence[Arrangement]) -> tuple[int, ...]:
    """By round, the grade of the best combination among these arrangements."""
    grades = combination_index().grades
    return tuple(
        max((grades[made[index]] for made in opponents if index < len(made)), default=UNOPPOSED)
        for index in ROUNDS
    )


class Payoffs:
    """The chips that a combination can expect in each round, against a sample of opposition."""

    def __init__(self, opposition: Iterable[Sequence[int]]) -> None:
        """Each item of `opposition` is the grades to beat in one deal."""
        self._index = combination_index()
        by_round = enumerate(zip(*opposition, strict=True), 1)
        self._earnings = [self._earnings_in(number, to_beat) for number, to_beat in by_round]
        # By round and grade, the most that the remaining rounds can earn: none has a higher grade.
        self._upper_bounds = [list(map(sum, zip(*self._earnings[n:], strict=True))) for n in ROUNDS]

    def value(self, made: Arrangement) -> float:
        """The chips that an arrangement can expect to gain."""
        return self._earned(made) - _ALL_STAKES

    def chances(self, made: Arrangement) -> list[float]:
        """The chance that an arrangement wins each round."""
        grades = self._index.grades
        won = [self._earnings[n][grades[each]] / (SEATS * (n + 1)) for n, each in enumerate(made)]
        return won + [0.0] * (len(ROUNDS) - len(made))

    def good_arrangement(self, possible: int) -> Arrangement:
        """Round by round, try the strongest few combinations, each followed by a greedy finish."""
        made: Arrangement = ()
        while possible:
            tried: list[tuple[float, int, int]] = []
            while possible and len(tried) < _TRIED_EACH_ROUND:
                number = possible.bit_length() - 1
                rest = self._index.after(possible, number)
                earned = self._earned((*made, number, *self._index.greedy(rest)))
                tried.append((earned, number, rest))
                possible ^= 1 << number
            _, number, possible = max(tried)
            made += (number,)
        return made

    def best_arrangement(self, possible: int) -> Arrangement:
        """The best of all, by branch and bound, trying the strongest combinations first."""
        grades, after = self._index.grades, self._index.after
        best: Arrangement = ()
        most = -1.0

        def extend(made: Arrangement, earned: float, possible: int) -> None:
            nonlocal best, most
            if earned > most and not possible:
                best, most = made, earned
            while possible:
                number = possible.bit_length() - 1
                if earned + self._upper_bounds[len(made)][grades[number]] <= most:
                    return
                earns = self._earnings[len(made)][grades[number]]
                extend((*made, number), earned + earns, after(possible, number))
                possible ^= 1 << number

        extend((), 0.0, possible)
        return best

    def _earned(self, made: Arrangement) -> float:
        grades = self._index.grades
        return sum([self._earnings[index][grades[number]] for index, number in enumerate(made)])

    def _earnings_in(self, round_number: int, to_beat: Sequence[int]) -> list[float]:
        """By grade. A tie is won half of the time."""
        met = [0] * self._index.grade_count
        for grade in to_beat:
            if grade != UNOPPOSED:
                met[grade] += 1
        prize = SEATS * round_number / len(to_beat)
        beaten = accumulate(met, initial=to_beat.count(UNOPPOSED))
        return [prize * (wins + ties / 2) for wins, ties in zip(beaten, met, strict=False)]


@cache
def usual_payoffs() -> Payoffs:
    """The payoffs against typical opponents."""
    return Payoffs(zip(*USUAL_GRADES_TO_BEAT, strict=True))
