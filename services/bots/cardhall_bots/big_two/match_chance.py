"""Turns a prediction of how the deal ends into a chance of winning the match."""

import numpy as np
from msgspec import convert

from cardhall_bots.big_two.learned.prediction import Prediction
from cardhall_bots.evaluation.match_chance import temperature
from cardhall_games.big_two.dealing import penalty
from cardhall_games.big_two.sampling import cards_held
from cardhall_games.big_two.state import HouseRules
from cardhall_games.situation import Situation
from cardhall_games.views import TOTAL

# Every move is scored on the same draws, so their luck cancels.
_DRAWS = np.random.default_rng(0).random((8, 400))


def match_chance(situation: Situation, prediction: Prediction) -> float:
    """The seat's chance of winning the match after the move.

    A rival's chance to go out falls as the square of their cards. Each loser's points lie between
    1 and what they hold now, with the mean that the network predicts.
    """
    me, seats, house = situation.seat, situation.seats, convert(situation.options, HouseRules)
    held = cards_held(situation.view)
    held[me] = max(1, held[me] - len(prediction.move.cards))
    most, is_rival = np.array([penalty(count, house) for count in held]), np.arange(seats) != me
    odds = is_rival / np.square(held)
    odds /= odds.sum()
    loses = 1 - (1 - prediction.goes_out) * odds
    means = most * prediction.rivals_points * (seats - 1) / (most * loses)[is_rival].sum()
    means[me] = prediction.points / max(1 - prediction.goes_out, 1e-6)
    shares = np.clip((means - 1) / np.maximum(most - 1, 1), 0.01, 1)[:, None]
    points = np.rint(1 + (most - 1)[:, None] * _DRAWS[:seats] ** (1 / shares - 1))

    before = [area.counter(TOTAL) for area in situation.view.seats]
    # By who goes out, seat and draw.
    totals = np.array(before)[:, None] + points * (1 - np.eye(seats))[:, :, None]
    behind, scale = totals - totals.min(axis=1, keepdims=True), temperature(situation, before)
    weights = np.exp(-behind / scale) if scale else behind == 0
    chances = (weights[:, me] / weights.sum(axis=1)).mean(axis=1)
    return min(1.0, float(prediction.goes_out * chances[me] + (1 - loses) @ chances))
