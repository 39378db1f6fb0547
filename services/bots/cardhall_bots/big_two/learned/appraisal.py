"""How hard each play is to beat, and the best way to split a hand into plays."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardhall_bots.big_two.hand_value import HOLDING
from cardhall_bots.big_two.learned.knowledge import (
    FLUSH,
    HELD,
    NOTES_A_SEAT,
    POWERS,
    RUN,
    RUNNING_FLUSH,
    Knowledge,
    kind_of,
    places_of,
    power_of,
    shape_of,
)
from cardhall_bots.big_two.weights import WEIGHTS
from cardhall_bots.learning.network import Ints
from cardhall_games.big_two.state import HAND_SIZE

_WORTH_OF_HOLDING = tuple(WEIGHTS[name] for name in HOLDING.values())  # `medium`'s, by shape
_ODDS_OF_FIVE = (0.55, 0.35, 0.45, 0.03, 0.02)  # in 13 cards, roughly, from a run up


class Threats(NamedTuple):
    unseen: int  # how many cards
    sets_above: Ints  # at shape * POWERS + power: the higher unseen singles, pairs or triples
    held: tuple[float, float, float]  # by shape, the chance that one of those is in a rival's hand
    full_hands: float  # the rivals' hands, counted by how likely they are to hold a five


class Splits(NamedTuple):
    """Plays are numbered as in `Knowledge.plays`. A hand is a set of places."""

    answers: NDArray[np.float64]  # by play, how many that beat it the rivals should hold
    control: NDArray[np.float64]  # by play, roughly the chance that it wins its trick
    worth: Ints  # by play, in thousandths, so that ties are exact
    starting_at: Ints  # by place, a play whose lowest card is there, or -1
    next_play: Ints  # by play, another with the same lowest card, or -1
    best: NDArray[np.int16]  # by hand, the play of its best split that holds its lowest card, or -1
    total: NDArray[np.int32]  # by hand, that split's worth
    waiting: Ints  # room for a stack of the hands that are still to be split


def threats_to(known: Knowledge) -> Threats:
    sets_above = np.zeros(3 * POWERS, np.int64)
    singles = pairs = triples = 0
    for lowest in range(POWERS - 4, -1, -4):
        below = 0
        for power in range(lowest, lowest + 4):
            below += known.unseen[power]
        for power in range(lowest + 3, lowest - 1, -1):
            sets_above[power], sets_above[POWERS + power] = singles, pairs
            sets_above[2 * POWERS + power] = triples
            for _ in range(known.unseen[power]):
                below -= 1
                singles += 1
                pairs += below
                triples += below * (below - 1) // 2
    one = two = three = full_hands = 0.0
    for seat in range(known.seats):
        if seat != known.seat:
            held = known.notes[seat * NOTES_A_SEAT + HELD]
            both = held * (held - 1) / (singles * max(1, singles - 1))
            one += held / singles
            two += both
            three += both * (held - 2) / max(1, singles - 2)
            full_hands += held * held * held / HAND_SIZE**3 if held >= 5 else 0.0
    return Threats(singles, sets_above, (one, two, three), full_hands)


def share_above(threats: Threats, power: int) -> float:
    """The share of the unseen cards that are higher."""
    return float(threats.sets_above[power] / threats.unseen)


def answers_to(known: Knowledge, threats: Threats, play: int) -> float:
    kind, power, rules = kind_of(play), power_of(play), known.rules
    if kind < RUN:
        return float(threats.sets_above[kind * POWERS + power] * threats.held[kind])
    goes_by_suit = kind == FLUSH and not rules.flushes_by_rank
    higher = (3.5 - power % 4) / 4 if goes_by_suit else share_above(threats, power)
    odds = _ODDS_OF_FIVE[kind - RUN] * higher
    for other in range(kind + 1, RUNNING_FLUSH + 1):
        is_bomb = rules.bombs and other >= RUNNING_FLUSH - 1
        if is_bomb or not (rules.same_kind or (other == FLUSH and rules.no_flushes)):
            odds += _ODDS_OF_FIVE[other - RUN]
    return threats.full_hands * odds


def appraise(known: Knowledge, threats: Threats) -> Splits:
    """Values every play. No hand is split until `split` is asked for it."""
    count, hands = len(known.plays), 1 << len(known.hand)
    answers, control, worth = np.empty(count), np.empty(count), np.empty(count, np.int64)
    starting_at, next_play = np.full(len(known.hand), -1), np.full(count, -1)
    for number in range(count):
        play = known.plays[number]
        answers[number] = answers_to(known, threats, play)
        control[number] = exp(-answers[number])
        base, high, strong, sure = _WORTH_OF_HOLDING[shape_of(play)]
        value = base + high * (1 - share_above(threats, power_of(play)))
        value += strong * exp(-answers[number] / 4) + sure * control[number]
        worth[number] = int(1000 * value)
        place = _lowest_place(play)
        next_play[number], starting_at[place] = starting_at[place], number
    best, total = np.full(hands, -1, np.int16), np.zeros(hands, np.int32)
    waiting = np.empty(count + len(known.hand) + 1, np.int64)
    return Splits(answers, control, worth, starting_at, next_play, best, total, waiting)


def split(plays: Sequence[int], splits: Splits, whole: int) -> None:
    """Fills in `best` and `total` for this hand, and for what each play of its split leaves."""
    _, _, worth, starting_at, next_play, best, total, waiting = splits
    waiting[0], depth = whole, 1
    while depth:
        hand = int(waiting[depth - 1])
        if not hand or best[hand] >= 0:
            depth -= 1
            continue
        before, chosen, chosen_rest, most = depth, -1, 0, 0
        number, gone = starting_at[_lowest_place(hand)], places_of(~hand)
        while number >= 0:
            if not plays[number] & gone:
                rest = hand & ~plays[number]
                if rest and best[rest] < 0:
                    waiting[depth], depth = rest, depth + 1
                elif depth == before:
                    value = worth[number] + total[rest]
                    if chosen < 0 or value > most or (value == most and rest > chosen_rest):
                        chosen, chosen_rest, most = number, rest, value
            number = next_play[number]
        if depth == before:  # otherwise it comes up again, once its rests are split
            best[hand], total[hand] = chosen, most


def _lowest_place(places: int) -> int:
    place = 0
    while not places >> place & 1:
        place += 1
    return place
