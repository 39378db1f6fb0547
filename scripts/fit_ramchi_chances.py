"""Fit the figures that turn Ramchi's table into chances, from matches between `medium` bots.

    python scripts/fit_ramchi_chances.py

It prints `_ROUND_FIT` for cardhall_bots/ramchi/evaluator.py, and Ramchi's temperature for
cardhall_bots/evaluation/match_chance.py.
"""

import math
from random import Random
from statistics import linear_regression

from cardhall_bots.ramchi import medium
from cardhall_bots.ramchi.combination_index import combination_index
from cardhall_bots.ramchi.search import usual_payoffs
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.events import DEAL_ENDED
from cardhall_games.match import Match
from cardhall_games.ramchi.state import SEATS
from cardhall_games.ramchi.vocabulary import ARRANGE, WON_ROUND
from cardhall_games.registry import find_game

MATCHES = 500

Standing = tuple[tuple[int, ...], int, tuple[int, ...]]  # chips, deals left, and the final places


def surprise(temperature: float, standings: list[Standing]) -> float:
    total = 0.0
    for chips, left, places in standings:
        odds = [math.exp(held / temperature / math.sqrt(left)) for held in chips]
        total -= math.log(odds[places.index(1)] / sum(odds))
    return total


def main() -> None:
    said, won, standings = [], [], []
    for number in range(MATCHES):
        match, chances = Match.start(find_game("ramchi"), SEATS, Chance(b"fit %d" % number)), {}
        while match.asked:
            seat = match.asked[0]
            move = medium.choose(match.situation(seat, with_history=False), Random(0), Effort())
            if move.verb == ARRANGE:
                chances[seat] = usual_payoffs().chances(combination_index().numbers_of(move.groups))
            for event in match.play(seat, move).events:
                if event.kind == WON_ROUND:
                    said += [chances[each][event.target - 1] for each in range(SEATS)]
                    won += [float(each == event.seat) for each in range(SEATS)]
        ends = [event.end_state for event in match.events if event.kind == DEAL_ENDED][:-1]
        places = match.standings.places
        standings += [(end.chips, end.house.deals - end.deal, places) for end in ends]
    slope, intercept = linear_regression(said, won)
    print(f"_ROUND_FIT = {intercept:.3f}, {slope:.3f}")
    temperatures = [half / 2 for half in range(10, 40)]
    print("temperature:", min(temperatures, key=lambda each: surprise(each, standings)))


if __name__ == "__main__":
    main()
