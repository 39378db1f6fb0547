"""Describes the hand that an option leaves, the card that it gives up, and the table."""

import math

import numpy as np

from cardhall_bots.khanhoo.learned.prospects import (
    CARDS,
    NO_CARD,
    WILD,
    Prospects,
    copies,
    size,
    unary,
)
from cardhall_bots.khanhoo.learned.sight import DANGERS, DOUBLES, SOURCES, Sight, spread
from cardhall_bots.learning.network import Floats
from cardhall_bots.rummy.rows import put, put_one_hot
from cardhall_bots.rummy.standing import standing_features
from cardhall_games.khanhoo.pack import Tally
from cardhall_games.khanhoo.state import DISCARD_LIMIT, HAND_SIZE, SEATS_WITHOUT_STOCK

FEATURES = 214
TABLE_FEATURES = 49

_STEP_BY_GAIN = np.searchsorted([6, 12, 17, 24, 32], np.arange(34))  # a gain is in worth
_DOUBLE_CARDS = (3 << 2 * DOUBLES).sum(axis=1)


def put_table(row: Floats, sight: Sight) -> int:
    leads = [rival.lead for rival in sight.rivals]
    seats, nearest = len(leads) + 1, sight.to_go + min(leads)
    turns = sight.discards / seats
    row[0] = sight.is_hasty
    at = put_one_hot(row, 1, seats - 2, 3)
    at = put(row, at, standing_features(leads, spread(sight.to_go, leads)))
    for to_go in (sight.to_go, nearest):
        at = put(row, at, (_step(to_go, 8), _step(to_go, 14), _step(to_go, 20), _step(to_go, 32)))
    at = put(row, at, (math.exp(-turns / 2), math.exp(-turns / 6), math.exp(-turns / 20)))
    at = put(
        row, at, (sight.discards / DISCARD_LIMIT, sight.stock / 30, size(sight.stockable) / 45)
    )
    at = put(row, at, (float(copies(sight.stockable, WILD)), 1.0 * (sight.stock < seats)))
    for rival in sight.rivals:
        nearest_double = 0
        held = rival.known + (sight.unseen - sight.stockable if seats == 2 else 0)
        for cards in _DOUBLE_CARDS:
            nearest_double = max(nearest_double, size(held & int(cards)))
        known, wild = size(held) / 8, float(copies(held, WILD))
        at = put(row, at, ((HAND_SIZE - rival.held) / 6, rival.face_up_points / 6, known, wild))
        at = put(row, at, ((nearest_double / 4) ** 2, size(rival.let_go) / 15))
    return TABLE_FEATURES


def _step(value: int, middle: int) -> float:
    return math.tanh((middle - value) * 3 / middle)


def put_score(row: Floats, at: int, points: int, sight: Sight) -> int:
    """What the seat would score if the deal ended now."""
    lead = points
    for rival in sight.rivals:
        lead = min(lead, points + rival.lead - rival.face_up_points)
    reaches_target = 1.0 * (points >= sight.to_go)
    return put(row, at, (points / 8 - 1, math.tanh((lead - 10) / 6), reaches_target))


def put_hand(
    row: Floats, at: int, hand: Tally, found: Prospects, discard: int, sources: Floats
) -> int:
    """`hand` is what is left after the discard."""
    bits = unary(hand)
    while bits:
        row[at + ((bits & -bits) - 1).bit_count()] = 0.5
        bits &= bits - 1
    at += 2 * CARDS - 1
    at = put_one_hot(row, at, found.loose[discard], 8)
    at = put_one_hot(row, at, found.fewest_loose[discard], 6)
    at = put(row, at, (found.worth[discard] / 40 - 1.5, max(found.out_points[discard], 0) / 10))
    return _put_next_cards(row, at, size(hand), found, discard, sources)


def _put_next_cards(
    row: Floats, at: int, held: int, found: Prospects, discard: int, sources: Floats
) -> int:
    """Where the cards are that would add to the hand, by how much, and by the loose cards left."""
    next_worth, next_melded, next_out_points = found[5:]
    worth, melded = found.worth[discard], held - found.fewest_loose[discard]
    for card in range(WILD):
        if not next_worth[discard, card]:
            continue
        gain, loose = next_worth[discard, card] - worth, max(held - next_melded[discard, card], 0)
        is_nearer = loose < 4 and (next_melded[discard, card] > melded or not loose)
        step = _STEP_BY_GAIN[min(gain, len(_STEP_BY_GAIN) - 1)] if gain > 0 else 0
        for source in range(SOURCES):
            weight = sources[card, source]
            if weight:
                place = at + 11 * source
                if gain > 0:
                    row[place + step] += weight
                if is_nearer:
                    row[place + 6 + loose] += weight
                    row[place + 10] += weight * next_out_points[discard, card] / 10
    return at + 11 * SOURCES


def put_doubles(row: Floats, at: int, hand: Tally, sight: Sight, sources: Floats) -> int:
    """The double melds that are begun, by the cards that they lack, and how well those may come."""
    in_hands = 1.2 if len(sight.rivals) + 1 == SEATS_WITHOUT_STOCK else 0.3
    for double in range(len(DOUBLES)):
        lacking = 6 - size(hand & int(_DOUBLE_CARDS[double]))
        if not 0 < lacking <= 3:
            continue
        chance, weight = 1.0, 1.0 if double else 1.5
        for third in range(3):
            card = DOUBLES[double, third]
            needed = 2 - copies(hand, int(card))
            if needed:
                live = copies(sight.stockable, int(card)) + sources[card, 1]
                chance *= min((live + in_hands * sources[card, 2]) / needed, 1.0)
        place = at + 3 * (lacking - 1)
        row[place] += weight / 2
        row[place + 1] += weight * chance
        row[place + 2] += weight * chance * copies(hand, WILD)
    return at + 9


def put_card_given(row: Floats, at: int, card: int, sight: Sight, dangers: Floats) -> int:
    if card != NO_CARD:
        for danger in range(DANGERS):
            row[at + danger] = dangers[card, danger]
        twins = copies(sight.rivals[0].known, card) + copies(sight.unseen, card) / 3
        put(row, at + DANGERS, (1.0 * (card == WILD), twins, 1.0 * (card >= WILD - 3)))
    return at + DANGERS + 3
