"""How soon the others will go out, and so what a hand is likely to cost.

Each player is a small Markov chain: they lay down at some turn, and then shed a card at a time.
The rates were counted over 2,500 rounds between two easy and two medium bots.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import mul
from typing import NamedTuple

from cardhall_bots.woodward.futures import TURNS
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import Reading
from cardhall_bots.woodward.stakes import Stakes
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after
from cardhall_games.views import HAND
from cardhall_games.woodward.sampling import face_down

# By round, the chance of laying down at a player's first turn, their second, and so on.
_LAY_RATES = {
    1: (0.40, 0.24, 0.27, 0.30),
    2: (0.16, 0.12, 0.15, 0.16, 0.19),
    3: (0.02, 0.02, 0.04, 0.05, 0.07, 0.09, 0.10, 0.12, 0.15),
    4: (0.04, 0.08, 0.13, 0.17, 0.22, 0.23, 0.29),
    5: (0.01, 0.03, 0.05, 0.08, 0.11, 0.17, 0.20, 0.22),
}
# By round, the chance of ending that turn with no cards, one card, and so on.
_CARDS_LEFT = {
    1: (0.05, 0.09, 0.21, 0.26, 0.39),
    2: (0.04, 0.11, 0.27, 0.58),
    3: (0.08, 0.24, 0.68),
    4: (0.26, 0.74),
    5: (1.0,),
}
# By round, the chance of being rid of a card at each turn after that.
_SHED_RATES = {1: 0.50, 2: 0.37, 3: 0.24, 4: 0.35, 5: 0.0}
_SHED_RATE_PER_FITTING_SHARE = 1.1
_USUAL_HAND_POINTS = 11.5

# These are judgements, not counts.
_POINTS_A_STUCK_CARD = 1.2
_PACE_IF_FED, _PACE_IF_NOT_FED = 1.6, 0.9

# The chance of holding no cards, one card, and so on.
Left = Sequence[float]


class _Outlook(NamedTuple):
    """For another player, at one of their turns that they reach."""

    points: float  # before it
    goes_out: float


class Race:
    """Turn 0 is this seat's turn in progress, and each other seat plays once between turns."""

    def __init__(self, position: Position, reading: Reading, *, next_is_fed: bool) -> None:
        situation = position.situation
        self._position, self._reading, self._next_is_fed = position, reading, next_is_fed
        self._round = situation.view.deal
        self._stakes = Stakes(situation)
        self._shed_rate_now = min(
            1.0, _SHED_RATE_PER_FITTING_SHARE * reading.share_unseen(position.playable)
        )
        self._shed_rate = max(self._shed_rate_now, _SHED_RATES[self._round])
        # By turn: the cost of going out then, and the ways to be caught before the next.
        self._going_out: list[float] = []
        self._endings: list[list[tuple[float, float]]] = []
        alive = 1.0
        others = clockwise_after(situation.seat, situation.seats)[:-1]
        for turn, outlooks in enumerate(zip(*map(self._outlooks, others), strict=True)):
            points = [outlook.points for outlook in outlooks]
            self._going_out.append(
                self._stakes.cost(0, [(alive, self._stakes.odds_against(points))])
            )
            self._endings.append([])
            for place, outlook in enumerate(outlooks):
                odds = self._stakes.odds_against([*points[:place], 0, *points[place + 1 :]])
                # A round that outlasts the horizon goes to each of the others alike.
                goes_out = outlook.goes_out if turn < TURNS - 1 else 1 / (len(others) - place)
                self._endings[turn].append((alive * goes_out, odds))
                alive *= 1 - goes_out

    def _outlooks(self, seat: Seat) -> Iterator[_Outlook]:
        position, on_laying = self._position, _CARDS_LEFT[self._round]
        not_down, left = 1.0, [0.0] * len(on_laying)
        if seat in position.down:
            held = face_down(position.situation.view.seats[seat], HAND)
            not_down, left = 0.0, [0.0] * min(held, TURNS) + [1.0]
        pace, shed_rate = 1.0, self._shed_rate_now
        if seat == position.next_seat:
            pace = _PACE_IF_FED if self._next_is_fed else _PACE_IF_NOT_FED
            shed_rate = 1.0 if self._next_is_fed else shed_rate
        lay_rates, turns_taken = _LAY_RATES[self._round], self._reading.turns_taken[seat]
        for turn in range(turns_taken, turns_taken + TURNS):
            still_in = not_down + sum(left[1:]) or 1.0
            points = not_down * _USUAL_HAND_POINTS + _cards_in(left) * _POINTS_A_STUCK_CARD
            left, shed_rate = _after_a_turn([0.0, *left[1:]], shed_rate), self._shed_rate
            if laying := not_down * pace * lay_rates[min(turn, len(lay_rates) - 1)]:
                left = [old + laying * new for old, new in zip(left, on_laying, strict=True)]
                not_down -= laying
            yield _Outlook(points / still_in, left[0] / still_in)

    def cost_before_laying(self, points: float, done_by: Sequence[float], fits: float) -> float:
        """`done_by` is, by turn, the chance that the hand holds the contract.

        `fits` is how many more cards than usual it will be able to add when it is laid down.
        """
        cost = done = 0.0
        for turn, done_now in enumerate(done_by):
            laying = self._laying[turn]
            if fits:
                laying += fits * (self._laying_with_a_fit[turn] - laying)
            cost += (done_now - done) * laying
            done = done_now
            cost += (1 - done) * self._stakes.cost(points, self._endings[turn])
        return cost

    def cost_once_down(self, stuck: int, points: int, hope: float) -> float:
        """`hope` is the chance, each turn, that one of the stuck cards comes to fit."""
        rate = min(1.0, self._shed_rate + hope)
        return self._shedding(stuck, points / max(1, stuck), rate)[0][stuck]

    @cached_property
    def _usual_shedding(self) -> list[list[float]]:
        most = len(_CARDS_LEFT[self._round]) - 1
        return self._shedding(most, _POINTS_A_STUCK_CARD, self._shed_rate)

    @cached_property
    def _laying(self) -> list[float]:
        return self._by_turn(_CARDS_LEFT[self._round])

    @cached_property
    def _laying_with_a_fit(self) -> list[float]:
        return self._by_turn(_after_a_turn(_CARDS_LEFT[self._round], 1.0))

    def _by_turn(self, left: Left) -> list[float]:
        return [sum(map(mul, left, costs)) for costs in self._usual_shedding]

    def _shedding(self, most: int, points_a_card: float, rate: float) -> list[list[float]]:
        """By turn and then by the cards held at the end of it, the cost from there on."""
        table = [[0.0] * (most + 1)]
        for turn in reversed(range(TURNS)):
            later, endings = table[0], self._endings[turn]
            costs = [
                self._stakes.cost(held * points_a_card, endings)
                + rate * later[held - 1]
                + (1 - rate) * later[held]
                for held in range(1, most + 1)
            ]
            table.insert(0, [self._going_out[turn], *costs])
        return table


def _cards_in(left: Left) -> float:
    return sum(cards * chance for cards, chance in enumerate(left))


def _after_a_turn(left: Left, shed_rate: float) -> list[float]:
    moved = [chance * shed_rate for chance in left[1:]]
    return [
        chance - lost + gained
        for chance, lost, gained in zip(left, [0.0, *moved], [*moved, 0.0], strict=True)
    ]
