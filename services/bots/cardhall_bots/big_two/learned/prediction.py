"""Asks the network how each move in a `Situation` will turn out."""

from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import convert

from cardhall_bots.big_two.learned.features import INPUTS, describe_moves
from cardhall_bots.big_two.learned.knowledge import (
    FLUSH,
    HAS_PASSED,
    HELD,
    NO_PLAY,
    NOTES_A_SEAT,
    POWERS,
    Knowledge,
    kind_of,
    make_play,
    note_pass,
    note_play,
    rules_of,
)
from cardhall_bots.big_two.playout import plays_in
from cardhall_bots.learning.network import Floats, trained
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.dealing import penalty
from cardhall_games.big_two.sampling import cards_held, seats_passed
from cardhall_games.big_two.state import HAND_SIZE, LONG_HAND_SIZE, HouseRules
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED
from cardhall_games.cards import Cards
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

WEIGHTS = Path(__file__).with_name("weights.npz")

_MOST_FLUSHES = 126  # as many as nine cards of a suit make


class Prediction(NamedTuple):
    """How the deal ends after a move. The network gives points as a share of `most_points`."""

    move: Move
    goes_out: float  # the chance of going out first
    points: float
    rivals_points: float  # their mean


def most_points(house: HouseRules, seats: int) -> int:
    return penalty(LONG_HAND_SIZE + 1 if house.shares_out_the_pack(seats) else HAND_SIZE, house)


def predict(situation: Situation, bonus: float) -> list[Prediction]:
    """For each legal move, if the seat goes on as one who would give `bonus` points to go out."""
    most = most_points(convert(situation.options, HouseRules), situation.seats)
    outputs = trained(WEIGHTS)(features_of(situation, bonus)).tolist()
    return [
        Prediction(move, goes_out, most * own, most * theirs)
        for move, (goes_out, own, theirs) in zip(situation.moves, outputs, strict=True)
    ]


def features_of(situation: Situation, bonus: float) -> Floats:
    """A row for each of `situation.moves`."""
    house = convert(situation.options, HouseRules)
    ranking, plays = house.ranking, []
    by_cards: dict[Cards, int] = {(): NO_PLAY}
    for held in plays_in(situation.hand, ranking):
        plays.append(make_play(int(held.play.kind), held.play.power, held.bits))
        by_cards.setdefault(held.play.cards, plays[-1])

    hand, unseen = [ranking.power[card] for card in situation.hand], [house.packs] * POWERS
    for power in hand:
        unseen[power] -= 1
    notes, table, played_by = [0] * (situation.seats * NOTES_A_SEAT), NO_PLAY, situation.seat
    for event in situation.history:
        if event.seat is None:
            continue
        if event.kind == PLAYED and (play := identify(event.cards, ranking)):
            played = make_play(int(play.kind), play.power, places=1)  # any but NO_PLAY's
            powers = sum({1 << ranking.power[card] for card in event.cards})
            note_play(notes, event.seat, played, powers, table)
            table, played_by = played, event.seat
            for card in event.cards:
                unseen[ranking.power[card]] -= 1
        elif event.kind == PASSED:
            note_pass(notes, event.seat, table)
        elif event.kind == LEADS:
            table = NO_PLAY
    notes[HELD::NOTES_A_SEAT] = cards_held(situation.view)
    for seat in seats_passed(situation.view):
        notes[seat * NOTES_A_SEAT + HAS_PASSED] = 1

    rules, seat, seats, plays = rules_of(house), situation.seat, situation.seats, _thinned(plays)
    known = Knowledge(rules, seat, seats, hand, plays, unseen, notes, table, played_by, bonus)
    rows = np.empty((len(situation.moves), INPUTS), np.float32)
    describe_moves(known, [by_cards[move.cards] for move in situation.moves], rows)
    return rows


def _thinned(plays: list[int]) -> list[int]:
    """Each move is described by a pass over the plays, which takes seconds with a very long suit.

    So only an even spread of its flushes count as plays to keep. Every move is still scored.
    """
    flushes = [play for play in plays if kind_of(play) == FLUSH]
    if len(flushes) <= _MOST_FLUSHES:
        return plays
    spread = flushes[:: -ceil(len(flushes) / _MOST_FLUSHES)]
    return [play for play in plays if kind_of(play) != FLUSH] + spread
