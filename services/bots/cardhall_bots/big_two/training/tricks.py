"""One deal's turns, in code that numba can compile. A test holds it to the real rules."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardhall_bots.big_two.learned.knowledge import (
    HAS_PASSED,
    HELD,
    MOST_CARDS,
    NO_PLAY,
    NOTES_A_SEAT,
    POWERS,
    SINGLE,
    Knowledge,
    Rules,
    kind_of,
    note_pass,
    note_play,
    places_of,
    power_of,
)
from cardhall_bots.big_two.training.plays import beats, close_up, list_plays
from cardhall_bots.learning.network import Ints

MOST_SEATS = 8
OVER = -1

DEAL = np.dtype(
    [
        ("house", np.int64),  # its number in `Houses`
        ("seats", np.int64),
        ("turn", np.int64),  # or OVER
        ("table", np.int64),
        ("played_by", np.int64),
        ("owes_lowest", np.int64),  # the next play must hold its player's lowest card
        ("hands", np.int64, (MOST_SEATS, MOST_CARDS)),
        ("unplayed", np.int64, (POWERS,)),  # by power, how many copies
        ("notes", np.int64, (MOST_SEATS * NOTES_A_SEAT,)),
        ("first_play", np.int64, (MOST_SEATS,)),  # where each seat's plays are in the shared list
        ("play_count", np.int64, (MOST_SEATS,)),
        ("bonus", np.float64, (MOST_SEATS,)),
        ("is_greedy", np.int64, (MOST_SEATS,)),  # it plays as `easy` does, and learns nothing
    ]
)
Deal = Any  # a record of DEAL


class Houses(NamedTuple):
    """A row for each set of house rules."""

    rules: NDArray[np.int64]
    runs: NDArray[np.int64]


def rules_at(deal: Deal, houses: Houses) -> Rules:
    a, b, c, d, e, f, g, h, i = houses.rules[deal["house"]]
    return Rules(a, b, c, d, e, f, g, h, i)


def hand_of(deal: Deal, seat: int) -> Any:
    return deal["hands"][seat, : deal["notes"][seat * NOTES_A_SEAT + HELD]]


def plays_of(deal: Deal, seat: int, plays: Ints) -> Any:
    return plays[deal["first_play"][seat] : deal["first_play"][seat] + deal["play_count"][seat]]


def begin(deal: Deal, houses: Houses, plays: Ints, used: int) -> int:
    """Lists the hands' plays after the first `used` of `plays`, and returns how many now are."""
    rules, runs = rules_at(deal, houses), houses.runs[deal["house"]]
    deal["unplayed"][:] = rules.packs
    for seat in range(deal["seats"]):
        deal["first_play"][seat] = used
        deal["play_count"][seat] = list_plays(hand_of(deal, seat), rules, runs, plays[used:])
        used += deal["play_count"][seat]
    return used


def list_moves(deal: Deal, rules: Rules, plays: Ints, moves: Ints) -> int:
    """Writes the legal moves into `moves`, and returns how many there are."""
    seat, table, count = deal["turn"], deal["table"], 0
    hand, second_copies = hand_of(deal, seat), 0
    for place in range(1, len(hand)):
        if hand[place] == hand[place - 1]:
            second_copies |= 1 << place
    must_guard = rules.guard_last_card and len(hand_of(deal, (seat + 1) % deal["seats"])) == 1
    may_pass = table != NO_PLAY
    for play in plays_of(deal, seat, plays):
        places = places_of(play)
        is_repeat = (places & second_copies) >> 1 & ~places
        if is_repeat or (deal["owes_lowest"] and not places & 1):
            continue
        if table != NO_PLAY and not beats(play, table, rules):
            continue
        if must_guard and kind_of(play) == SINGLE:
            if hand[-1] != power_of(play):
                continue
            may_pass = False
        moves[count] = play
        count += 1
    moves[count] = NO_PLAY
    return count + 1 if may_pass else count


def knowledge_of(deal: Deal, rules: Rules, plays: Ints) -> Knowledge:
    """What the seat whose turn it is knows."""
    seat = deal["turn"]
    hand, unseen = hand_of(deal, seat), deal["unplayed"].copy()
    for power in hand:
        unseen[power] -= 1
    return Knowledge(
        rules,
        seat,
        deal["seats"],
        hand,
        plays_of(deal, seat, plays),
        unseen,
        deal["notes"][:],
        deal["table"],
        deal["played_by"],
        deal["bonus"][seat],
    )


def make_move(deal: Deal, rules: Rules, plays: Ints, move: int) -> None:
    seat, notes = deal["turn"], deal["notes"][:]
    if move == NO_PLAY:
        note_pass(notes, seat, deal["table"])
        notes[seat * NOTES_A_SEAT + HAS_PASSED] = 1
    else:
        note_play(notes, seat, move, _give_up(deal, seat, plays, places_of(move)), deal["table"])
        deal["table"], deal["played_by"], deal["owes_lowest"] = move, seat, 0
        if not notes[seat * NOTES_A_SEAT + HELD]:
            deal["turn"] = OVER
            return
        if not rules.pass_locks_out:
            notes[HAS_PASSED::NOTES_A_SEAT] = 0
    seat = (seat + 1) % deal["seats"]
    while notes[seat * NOTES_A_SEAT + HAS_PASSED]:
        seat = (seat + 1) % deal["seats"]
    if seat == deal["played_by"] and move == NO_PLAY:
        deal["table"] = NO_PLAY
        notes[HAS_PASSED::NOTES_A_SEAT] = 0
    deal["turn"] = seat


def _give_up(deal: Deal, seat: int, plays: Ints, places: int) -> int:
    """Returns a bit for the power of each card."""
    hand, held, powers = hand_of(deal, seat), 0, 0
    for place in range(len(hand)):
        if places >> place & 1:
            deal["unplayed"][hand[place]] -= 1
            powers |= 1 << hand[place]
        else:
            hand[held] = hand[place]
            held += 1
    own, kept = plays_of(deal, seat, plays), 0
    for play in own:
        if not play & places:
            own[kept] = close_up(play, places)
            kept += 1
    deal["notes"][seat * NOTES_A_SEAT + HELD], deal["play_count"][seat] = held, kept
    return powers
