"""Big Two as the learner sees it."""

import numpy as np

from cardhall_bots.big_two.learned.features import INPUTS
from cardhall_bots.big_two.learned.knowledge import HELD, MOST_CARDS, NOTES_A_SEAT
from cardhall_bots.big_two.learned.prediction import WEIGHTS, most_points
from cardhall_bots.big_two.training import lockstep
from cardhall_bots.big_two.training.plays import MOST_PLAYS
from cardhall_bots.big_two.training.tables import HOUSE_RULES, HOUSES, deal_tables
from cardhall_bots.big_two.training.tricks import DEAL, MOST_SEATS
from cardhall_bots.learning.network import Floats, Ints
from cardhall_bots.learning.recipe import Decisions, Recipe
from cardhall_games.big_two.dealing import penalty

_DEALS_A_ROUND = 320
_POINTS = np.array([[penalty(n, house) for n in range(MOST_CARDS + 1)] for house in HOUSE_RULES])


class BigTwoDeals:
    """The outputs are those of a `Prediction`."""

    def __init__(self, rng: np.random.Generator, count: int = _DEALS_A_ROUND) -> None:
        self._deals = deals = np.zeros(count, DEAL)
        deal_tables(deals, rng)
        # Room for the worst case costs nothing, since memory that is never touched is never taken.
        self._plays = np.empty(count * MOST_SEATS * MOST_PLAYS, np.int64)
        self._moves = np.empty(count * MOST_PLAYS, np.int64)
        self._counts = np.zeros(count, np.int64)
        lockstep.begin_all(deals, HOUSES, self._plays)

        most = [most_points(HOUSE_RULES[deal["house"]], deal["seats"]) for deal in deals]
        self._most_points = np.array(most)[:, None]
        weights = np.zeros((count, MOST_SEATS, 3), np.float32)
        weights[..., 0], weights[..., 1] = deals["bonus"], -self._most_points
        self.preferences = (weights / np.abs(weights).sum(axis=2, keepdims=True)).reshape(-1, 3)

    def decisions(self) -> Decisions | None:
        deals, counts = self._deals, self._counts
        lockstep.offer_moves(deals, HOUSES, self._plays, self._moves, counts)
        live = np.flatnonzero(counts)
        if not len(live):
            return None
        rows = np.empty((counts.sum(), INPUTS), np.float32)
        lockstep.describe_all(deals, HOUSES, self._plays, self._moves, counts, rows)
        return Decisions(live * MOST_SEATS + deals["turn"][live], counts[live], rows)

    def play(self, choices: Ints) -> None:
        live, starts = np.flatnonzero(self._counts), np.cumsum(self._counts) - self._counts
        chosen = self._moves[starts[live] + choices]
        lockstep.make_moves(self._deals, HOUSES, self._plays, live, chosen)

    def outcomes(self) -> Floats:
        held = self._deals["notes"][:, HELD::NOTES_A_SEAT]
        own = _POINTS[self._deals["house"][:, None], held] / self._most_points
        rivals = (own.sum(axis=1, keepdims=True) - own) / (self._deals["seats"][:, None] - 1)
        return np.stack([held == 0, own, rivals], axis=2, dtype=np.float32).reshape(-1, 3)


RECIPE = Recipe(
    deal=BigTwoDeals,
    sizes=(INPUTS, 192, 96, 48, 3),
    weights=WEIGHTS,
    rounds=3600,
    learning_rate=0.0012,
    random_moves=0.015,
    temperature=0.006,
    cooldown=0.5,
)
