"""Turns the totals after a deal into a chance of winning the match, for the games that add points.

The chance is a softmax of the totals. Its temperature, the lead that makes a win e times as likely,
grows as the square root of the deals that are left.
"""

import math
from collections.abc import Sequence

from cardhall_games.registry import find_game
from cardhall_games.situation import Situation
from cardhall_games.woodward.state import LAST_ROUND

# With one deal left.
TEMPERATURES = {"big-two": 3.5, "khanhoo": 3.5, "ramchi": 11.0, "woodward": 4.7}
_KHANHOO_POINTS_A_DEAL = 11


def chance_after_deal(situation: Situation, totals: Sequence[float]) -> float:
    """The seat's chance of winning the match, if this deal leaves these totals, by seat."""
    best = min(totals) if find_game(situation.game).lowest_wins else max(totals)
    scale = temperature(situation, totals)
    if not scale:
        return (totals[situation.seat] == best) / totals.count(best)
    odds = [math.exp(-abs(total - best) / scale) for total in totals]
    return odds[situation.seat] / sum(odds)


def temperature(situation: Situation, totals: Sequence[float]) -> float:
    """0 if these totals end the match."""
    return TEMPERATURES[situation.game] * math.sqrt(deals_left(situation, totals))


def deals_left(situation: Situation, totals: Sequence[float]) -> float:
    options, deal = situation.options, situation.view.deal
    match situation.game:
        case "woodward":
            return LAST_ROUND - deal
        case "khanhoo":
            to_go = int(options["target"]) - max(totals)
            is_won = to_go <= 0 and totals.count(max(totals)) == 1
            return 0 if is_won else max(to_go / _KHANHOO_POINTS_A_DEAL, 1)
        case "ramchi" if min(totals) <= 0:
            return 0
        case _:
            return int(options["deals"]) - deal
