"""Check that reviews mean something: that they rank the bots, and that their chances come true.

    python scripts/measure_reviews.py [GAME…] [--seed S] [--scale X] [--part NAME]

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
from typing import Any, NamedTuple

from cardhall_bots.catalog import LADDER, choose_move
from cardhall_bots.evaluation import evaluate
from cardhall_bots.review.judging import Verdict, judge
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.situation import Situation

EFFORT = Effort(seconds=math.inf)  # so that a seed repeats
OPPONENT = "medium"
COMPARED_MATCHES, POSITIONS_A_MATCH = 30, 10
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
    "khanhoo": Plan(40, 8, 0.5, 300, 0.02),
    "ramchi": Plan(40, 10, 1.0, 500, 0.1),
    "end320": Plan(50, 12, 0.4, 500, 0.02),
    "woodward": Plan(24, 4, 0.1, 160, 0.005),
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


def figure(
    measure: Callable[[Sequence[Any]], float], matches: Sequence[Any], scale: float = 100
) -> str:
    """A measure of some matches, with its interval."""
    rng, values = Random(0), []
    for _ in range(RESAMPLES):
        try:
            values.append(measure(rng.choices(matches, k=len(matches))))
        except (ValueError, ZeroDivisionError):  # these matches have too few judged moves
            continue
    if not values:
        return "no data"
    values.sort()
    low, high = values[len(values) // 40], values[-1 - len(values) // 40]
    return f"{scale * measure(matches):.2f} ({scale * low:.2f} to {scale * high:.2f})"


def loss_a_move(matches: Matches) -> float:
    return fmean([each.loss for match in matches for each in match.verdicts])


def share_lost(matches: Matches) -> float:
    """Of the chance that was there to lose, since a weak player soon has little of it."""
    return loss_a_move(matches) / fmean([v.best.chance for m in matches for v in m.verdicts])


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
    for level in LADDER:
        count = math.ceil(scale * (plan.hard_matches if level == "hard" else plan.matches))
        matches = [play(game_id, level, f"{seed}", n, plan.share) for n in range(count)]
        print(
            f"  {level}: {count} matches, {sum(len(each.verdicts) for each in matches)} moves;",
            f"points lost a match {figure(loss_a_match, matches, scale=100 / plan.share)},",
            f"a move {figure(loss_a_move, matches)};",
            f"percent of the chance lost a move {figure(share_lost, matches)};",
            f"mistakes in 100 moves {figure(mistakes_a_move, matches)}",
        )


def compare(game_id: str, plan: Plan, seed: int, scale: float) -> None:
    """Each level's move in the same positions, so that how long a level survives doesn't count."""
    game, rng = find_game(game_id), Random(seed)
    matches: list[list[list[float]]] = []  # by match, position and level
    for _ in range(math.ceil(scale * COMPARED_MATCHES)):
        match, situations = Match.start(game, game.default_seats, Chance(rng.randbytes(32))), []
        while match.asked:
            situation = match.situation(match.asked[0])
            if len(situation.moves) > 1:
                situations.append(situation)
            match.play(situation.seat, choose_move(situation, OPPONENT, rng, EFFORT))
        chosen = rng.sample(situations, min(len(situations), POSITIONS_A_MATCH))
        matches.append([losses_in(each, rng) for each in chosen])

    def mean(of: Callable[[list[float]], float]) -> str:
        return figure(lambda some: fmean([of(each) for match in some for each in match]), matches)

    print(f"  the same {sum(map(len, matches))} positions of {len(matches)} matches:")
    for n, level in enumerate(LADDER):
        print(f"    {level} loses {mean(lambda losses, n=n: losses[n])} a move", end="")
        gap = n and mean(lambda losses, n=n: losses[n - 1] - losses[n])
        print(f", less than {LADDER[n - 1]} by {gap}" if gap else "")


def losses_in(situation: Situation, rng: Random) -> list[float]:
    moves = [choose_move(situation, level, rng, EFFORT) for level in LADDER]
    estimates = evaluate(situation, moves, rng, EFFORT)
    by_move = {each.move: Verdict(each, estimates[0]).loss for each in estimates}
    return [by_move[move] for move in moves]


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


PARTS = {"rank": rank, "compare": compare, "calibrate": calibrate}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="all five if none is named")
    parser.add_argument("--seed", type=int, default=9_000_000)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of matches")
    parser.add_argument("--part", action="append", choices=PARTS, help="all if none is named")
    given = parser.parse_args()
    if unknown := set(given.games) - PLANS.keys():
        parser.error(f"no game is called {unknown.pop()}: choose from {', '.join(PLANS)}")
    for game_id in given.games or PLANS:
        print(f"{game_id}, seed {given.seed}", flush=True)
        for part in given.part or PARTS:
            began = time.process_time()
            PARTS[part](game_id, PLANS[game_id], given.seed, given.scale)
            print(f"  that took {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
