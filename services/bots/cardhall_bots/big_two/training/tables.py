"""The tables that training plays at, and how their cards are dealt."""

import numpy as np
from msgspec import convert

from cardhall_bots.big_two.learned.knowledge import HELD, NOTES_A_SEAT, POWERS, RANKS, rules_of
from cardhall_bots.big_two.training.plays import runs_of
from cardhall_bots.big_two.training.tricks import MOST_SEATS, Deal, Houses
from cardhall_games.big_two.options import STYLES
from cardhall_games.big_two.state import HAND_SIZE, LONG_HAND_SIZE, HouseRules
from cardhall_games.options import Options

# Each with its share of the deals.
_SEATS = {2: 0.14, 3: 0.17, 4: 0.57, 5: 0.045, 6: 0.03, 7: 0.02, 8: 0.025}
_OPTIONS: list[tuple[Options, float]] = [
    (STYLES["standard"], 0.5),
    (STYLES["hong_kong"], 0.12),
    (STYLES["taiwan"], 0.17),
    (STYLES["pusoy_dos"], 0.11),
    ({"guard_last_card": True, "runs": "poker"}, 0.03),
    ({"pass_locks_out": True}, 0.02),
    ({"bombs": True, "triples": False}, 0.015),
    ({"same_kind": True, "heavy_penalties": True}, 0.015),
    ({"packs": 2}, 0.02),
]
# Each seat draws what going out is worth to it, so the network meets rivals of many tempers.
_LEAST_BONUS, _MOST_BONUS = 3, 120
# The chance that each seat after the first is greedy, with its share of the deals. A network that
# meets only itself never learns to let a beginner waste high cards.
_GREED = {0.0: 0.55, 0.5: 0.08, 1.0: 0.37}
# Where bombs are allowed, this share of the deals is given one. Chance deals too few to learn from.
_GIVEN_A_BOMB = 0.3

HOUSE_RULES = [
    convert({"packs": packs, **options}, HouseRules) for packs in (1, 2) for options, _ in _OPTIONS
]
HOUSES = Houses(
    np.array([rules_of(house) for house in HOUSE_RULES], np.int64),
    np.array([runs_of(house.ranking) for house in HOUSE_RULES]),
)


def deal_tables(deals: Deal, rng: np.random.Generator) -> None:
    """Gives each deal its players, its house rules and its hands."""
    count = len(deals)
    deals["seats"] = rng.choice(list(_SEATS), count, p=list(_SEATS.values()))
    deals["house"] = rng.choice(len(_OPTIONS), count, p=[share for _, share in _OPTIONS])
    deals["house"] += len(_OPTIONS) * (deals["seats"] * HAND_SIZE > POWERS)
    bonuses = rng.uniform(np.log(_LEAST_BONUS), np.log(_MOST_BONUS), (count, MOST_SEATS))
    deals["bonus"] = np.exp(bonuses)
    greed = rng.choice(list(_GREED), (count, 1), p=list(_GREED.values()))
    deals["is_greedy"][:, 1:] = rng.random((count, MOST_SEATS - 1)) < greed
    for deal in deals:
        house, seats = HOUSE_RULES[deal["house"]], int(deal["seats"])
        pile = (rng.permutation(house.packs * POWERS) % POWERS).tolist()
        size = LONG_HAND_SIZE if house.shares_out_the_pack(seats) else HAND_SIZE
        if house.bombs and rng.random() < _GIVEN_A_BOMB:
            _gather_a_bomb(pile, size * int(rng.integers(seats)), rng)
        hands = [pile[seat * size : (seat + 1) * size] for seat in range(seats)]
        if size == LONG_HAND_SIZE:
            min(hands, key=min).append(pile[-1])
        lay_out(deal, [sorted(hand) for hand in hands])


def _gather_a_bomb(pile: list[int], start: int, rng: np.random.Generator) -> None:
    """Swaps four of a kind or a running flush into the pile's places from `start` on."""
    rank, lowest = 4 * int(rng.integers(RANKS)), int(rng.integers(4 * (RANKS - 5)))
    bomb = range(rank, rank + 4) if rng.random() < 0.7 else range(lowest, lowest + 20, 4)
    for place, power in enumerate(bomb, start):
        found = pile.index(power)
        pile[found], pile[place] = pile[place], power


def lay_out(deal: Deal, hands: list[list[int]]) -> None:
    """The first seat that holds the lowest card opens."""
    for seat, hand in enumerate(hands):
        deal["hands"][seat, : len(hand)] = hand
        deal["notes"][seat * NOTES_A_SEAT + HELD] = len(hand)
    deal["turn"] = min(range(len(hands)), key=lambda seat: hands[seat][0])
    deal["owes_lowest"] = HOUSE_RULES[deal["house"]].must_open_with_lowest
