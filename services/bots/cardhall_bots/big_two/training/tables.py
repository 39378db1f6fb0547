"""The tables that training plays at, and how their cards are dealt."""

import numpy as np
from msgspec import convert

from cardhall_bots.big_two.learned.knowledge import HELD, NOTES_A_SEAT, POWERS, rules_of
from cardhall_bots.big_two.training.plays import runs_of
from cardhall_bots.big_two.training.tricks import MOST_SEATS, Deal, Houses
from cardhall_games.big_two.options import STYLES
from cardhall_games.big_two.state import HAND_SIZE, LONG_HAND_SIZE, HouseRules
from cardhall_games.options import Options

# Each with its share of the deals.
_SEATS = {2: 0.12, 3: 0.13, 4: 0.65, 5: 0.04, 6: 0.025, 7: 0.015, 8: 0.02}
_OPTIONS: list[tuple[Options, float]] = [
    (STYLES["standard"], 0.62),
    (STYLES["hong_kong"], 0.1),
    (STYLES["taiwan"], 0.12),
    (STYLES["pusoy_dos"], 0.06),
    ({"guard_last_card": True, "runs": "poker"}, 0.03),
    ({"pass_locks_out": True}, 0.02),
    ({"bombs": True, "triples": False}, 0.015),
    ({"same_kind": True, "heavy_penalties": True}, 0.015),
    ({"packs": 2}, 0.02),
]
# Each seat draws what going out is worth to it, so the network meets rivals of many tempers.
_LEAST_BONUS, _MOST_BONUS = 3, 120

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
    for deal in deals:
        house, seats = HOUSE_RULES[deal["house"]], int(deal["seats"])
        pile = (rng.permutation(house.packs * POWERS) % POWERS).tolist()
        size = LONG_HAND_SIZE if house.shares_out_the_pack(seats) else HAND_SIZE
        hands = [pile[seat * size : (seat + 1) * size] for seat in range(seats)]
        if size == LONG_HAND_SIZE:
            min(hands, key=min).append(pile[-1])
        lay_out(deal, [sorted(hand) for hand in hands])


def lay_out(deal: Deal, hands: list[list[int]]) -> None:
    """The first seat that holds the lowest card opens."""
    for seat, hand in enumerate(hands):
        deal["hands"][seat, : len(hand)] = hand
        deal["notes"][seat * NOTES_A_SEAT + HELD] = len(hand)
    deal["turn"] = min(range(len(hands)), key=lambda seat: hands[seat][0])
    deal["owes_lowest"] = HOUSE_RULES[deal["house"]].must_open_with_lowest
