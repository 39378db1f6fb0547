"""Check that reviews mean something: that they rank the bots, and that their chances come true.

    python scripts/measure_reviews.py [GAME…] [--seed S] [--scale X]

Each level plays the same shuffles against `medium` bots, and its moves are judged as in a review.
Chances are checked at tables of `medium` bots alone. To save time only a share of the
decisions, drawn at random, is judged. Intervals are 95%, from resampling whole matches.
"""

import argparse
import hashlib
import math
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, linear_regression
from typing import NamedTuple

from cardhall_bots.catalog import LADDER, choose_move
from cardhall_bots.review.judging import Verdict, judge
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.registry import find_game

EFFORT = Effort(seconds=math.inf)  # so that a seed repeats
OPPONENT = "medium"
RESAMPLES = 400
BINS = (0, 0.1, 0.25, 0.5, 0.75, 1.01)


class Plan(NamedTuple):
    matches: int  # for each level but `hard`
    hard_matches: int
    share: float  # of the decisions
    calibration_matches: int
    calibration_share: float


PLANS = {
    "big-two": Plan(60, 30, 1.0, 600, 0.05),
    "khanhoo": Plan(30, 10, 0.2, 200, 0.01),
    "ramchi": Plan(80, 15, 1.0, 600, 0.1),
    "end320": Plan(50, 12, 0.4, 500, 0.02),
    "woodward": Plan(20, 5, 0.1, 100, 0.01),
}


class Reviewed(NamedTuple):
    """One match: the judged moves of the seats under review, each with how its seat fared."""

    verdicts: list[Verdict]
    outcomes: list[float]


Matches = Sequence[Reviewed]


def play(game_id: str, level: str | None, name: str, number: int, share: float) -> Reviewed:
    """One seat plays at `level`, and is reviewed. With no level, every seat is."""
    game = find_game(game_id)
    seed = hashlib.sha256(f"review:{name}:{number}".encode()).digest()
    match = Match.start(game, game.default_seats, Chance(seed))
    moving, drawing, judging = (Random(seed + use) for use in (b"move", b"draw", b"judge"))
    verdicts, seats = [], []
    while match.asked:
        seat = match.asked[0]
        situation, is_subject = match.situation(seat), seat == number % match.seats
        move = choose_move(situation, (is_subject and level) or OPPONENT, moving, EFFORT)
        if (is_subject or not level) and len(situation.moves) > 1 and drawing.random() < share:
            verdicts.append(judge(situation, move, judging, EFFORT))
            seats.append(seat)
        match.play(seat, move)
    places = match.standings.places
    return Reviewed(verdicts, [(places[seat] == 1) / places.count(1) for seat in seats])


def figure(measure: Callable[..., float], *groups: Matches, scale: float = 100) -> str:
    """A measure of one or more groups of matches, with its interval."""
    rng, values = Random(0), []
    for _ in range(RESAMPLES):
        try:
            values.append(measure(*(rng.choices(each, k=len(each)) for each in groups)))
        except ValueError:  # these matches have too few judged moves
            continue
    if not values:
        return "no data"
    values.sort()
    low, high = values[len(values) // 40], values[-1 - len(values) // 40]
    return f"{scale * measure(*groups):.2f} ({scale * low:.2f} to {scale * high:.2f})"


def loss_a_move(matches: Matches) -> float:
    return fmean([each.loss for match in matches for each in match.verdicts])


def loss_a_match(matches: Matches) -> float:
    return fmean([sum(each.loss for each in match.verdicts) for match in matches])


def mistakes_a_move(matches: Matches) -> float:
    return fmean([each.is_mistake for match in matches for each in match.verdicts])


def forecasts(matches: Matches, low: float = 0, high: float = 2) -> list[tuple[float, float]]:
    """Each chance within the bounds, with what came of it."""
    return [
        (verdict.played.chance, outcome)
        for match in matches
        for verdict, outcome in zip(*match, strict=True)
        if low <= verdict.played.chance < high
    ]


def slope(matches: Matches) -> float:
    """Of outcomes on chances. It is 1 if they are calibrated, and less if they are too sure."""
    pairs = forecasts(matches)
    return linear_regression([chance for chance, _ in pairs], [won for _, won in pairs]).slope


def rank(game_id: str, plan: Plan, seed: int, scale: float) -> None:
    played = {}
    for level in LADDER:
        count = math.ceil(scale * (plan.hard_matches if level == "hard" else plan.matches))
        matches = [play(game_id, level, f"{seed}", n, plan.share) for n in range(count)]
        played[level] = matches
        print(
            f"  {level}: {count} matches, {sum(len(each.verdicts) for each in matches)} moves;",
            f"points lost a match {figure(loss_a_match, matches, scale=100 / plan.share)},",
            f"a move {figure(loss_a_move, matches)};",
            f"mistakes in 100 moves {figure(mistakes_a_move, matches)}",
        )
    for worse, better in pairwise(LADDER):
        gap = figure(
            lambda one, other: loss_a_match(one) - loss_a_match(other),
            played[worse],
            played[better],
            scale=100 / plan.share,
        )
        print(f"  {worse} loses more a match than {better} by {gap}")


def calibrate(game_id: str, plan: Plan, seed: int, scale: float) -> None:
    count, name = math.ceil(scale * plan.calibration_matches), f"{seed}:chances"
    matches = [play(game_id, None, name, n, plan.calibration_share) for n in range(count)]
    bias = figure(lambda some: fmean([said - won for said, won in forecasts(some)]), matches)
    print(f"  chances: {count} matches, {len(forecasts(matches))} moves;", end=" ")
    print(f"slope {figure(slope, matches, scale=1)}; too high by {bias} points")
    for bounds in pairwise(BINS):
        if pairs := forecasts(matches, *bounds):
            won = figure(lambda some, b=bounds: fmean([w for _, w in forecasts(some, *b)]), matches)
            print(f"    {len(pairs)} moves: said {fmean(c for c, _ in pairs):.1%}, won {won}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="all five if none is named")
    parser.add_argument("--seed", type=int, default=8_000_000)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of matches")
    given = parser.parse_args()
    if unknown := set(given.games) - PLANS.keys():
        parser.error(f"no game is called {unknown.pop()}: choose from {', '.join(PLANS)}")
    for game_id in given.games or PLANS:
        print(f"{game_id}, seed {given.seed}", flush=True)
        for part in (rank, calibrate):
            began = time.process_time()
            part(game_id, PLANS[game_id], given.seed, given.scale)
            print(f"  that took {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
