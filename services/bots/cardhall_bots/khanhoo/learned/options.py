"""Lists a seat's options, each through to its discard, and writes a row of features for each."""

from typing import NamedTuple

import numpy as np

from cardhall_bots.khanhoo.learned import features
from cardhall_bots.khanhoo.learned.features import FEATURES, TABLE_FEATURES
from cardhall_bots.khanhoo.learned.prospects import (
    CARDS,
    NO_CARD,
    SLACK,
    Prospects,
    copies,
    one,
    prospects,
    unary,
)
from cardhall_bots.khanhoo.learned.sight import Sight, dangers, sources
from cardhall_bots.learning.network import Floats
from cardhall_bots.rummy.rows import put_one_hot
from cardhall_games.khanhoo.melds import pairs_to_bump
from cardhall_games.khanhoo.pack import FACES, Tally, tally
from cardhall_games.khanhoo.state import OUT_BONUS

# The questions. MUST_TAKE is for four players, when there is no twin to show.
DISCARD, DRAW_OR_TAKE, SHOW_OR_TAKE, BUMP, CONTEST, MUST_TAKE = range(6)

# The network's outputs are the chance of winning the match, the deal's points less the rivals'
# mean as a share of ±MARGIN, and the chance of going out. Points count a little for their own
# sake, which keeps play sensible once the match is as good as won or lost.
MARGIN = 20
PREFERENCES = (1.0, 0.6, 0.0)

# Each row is a discard, a pair that bumps it, and the meld's points.
_BUMPS = np.array(
    [
        (place, tally(pair), meld.points)
        for place, card in enumerate(FACES)
        for pair, meld in pairs_to_bump(card)
    ]
)
_FIRST_BUMP = np.searchsorted(_BUMPS[:, 0], np.arange(CARDS + 1))


_FEW_LOOSE = 3  # with more loose cards than this, not even a sequence is worth breaking up


class Asked(NamedTuple):
    question: int
    barred: int  # the card that is discarded only to go out, or NO_CARD
    least: int  # the claim that a bump must match


class Option(NamedTuple):
    pair: Tally  # that it bumps with, or 0
    claim: int  # the bumped meld's points
    discard: int  # NO_CARD for an option that declines the top discard
    goes_out: bool


def bumps(hand: Tally, top: int, least: int) -> list[tuple[Tally, int]]:
    """Each pair that bumps for `least` points or more, with the points."""
    gone = ~unary(hand)
    return [
        (int(_BUMPS[bump, 1]), int(_BUMPS[bump, 2]))
        for bump in range(_FIRST_BUMP[top], _FIRST_BUMP[top + 1])
        if _BUMPS[bump, 2] >= least and not unary(int(_BUMPS[bump, 1])) & gone
    ]


def options(sight: Sight, asked: Asked, lists_all: bool, rows: Floats) -> list[Option]:
    """Unless it `lists_all`, it leaves out the discards that needlessly break up good melds."""
    question, barred, least = asked
    table = np.zeros(FEATURES, np.float32)
    features.put_table(table, sight)
    around = table, sources(sight), dangers(sight)
    if question in (BUMP, CONTEST):
        hands = [
            (sight.hand - pair, pair, claim) for pair, claim in bumps(sight.hand, sight.top, least)
        ]
    elif question == DISCARD:
        hands = [(sight.hand, 0, 0)]
    else:
        hands, barred = [(sight.hand + one(sight.top), 0, 0)], sight.top
    listed: list[Option] = []
    for hand, pair, claim in hands:
        found = prospects(hand)
        for card, goes_out in _discards(hand, barred, found, lists_all, sight.is_hasty):
            option = Option(pair, claim, card, goes_out)
            _describe(rows[len(listed)], option, question, hand, found, card, sight, around)
            listed.append(option)
    must_go_out = sight.is_hasty and True in [option.goes_out for option in listed]
    if question != DISCARD and question != MUST_TAKE and not must_go_out:
        option, hand, kept = Option(0, 0, NO_CARD, False), sight.hand, NO_CARD
        if question in (BUMP, CONTEST):
            found = prospects(hand)
        else:  # declining leaves the same hand as taking the card and discarding it
            hand, kept = hand + one(sight.top), sight.top
        _describe(rows[len(listed)], option, question, hand, found, kept, sight, around)
        listed.append(option)
    return listed


def _discards(
    hand: Tally, barred: int, found: Prospects, lists_all: bool, is_hasty: bool
) -> list[tuple[int, bool]]:
    """Each with whether it goes out."""
    worth, held = found.worth, [card for card in range(CARDS) if copies(hand, card)]
    ways = [(card, True) for card in held if found.out_points[card] >= 0]
    allowed = [card for card in held if card != barred and hand != one(card)]
    if allowed and not (is_hasty and len(ways)):
        slack = SLACK if found.loose[NO_CARD] <= _FEW_LOOSE else SLACK - 1
        least = 0 if lists_all else max([worth[card] for card in allowed]) - slack
        ways += [(card, False) for card in allowed if worth[card] >= least]
    return ways


def _describe(
    row: Floats,
    option: Option,
    question: int,
    hand: Tally,
    found: Prospects,
    discard: int,
    sight: Sight,
    around: tuple[Floats, Floats, Floats],
) -> None:
    table, card_sources, card_dangers = around
    for place in range(FEATURES):
        row[place] = table[place]
    declines, face_up = option.discard == NO_CARD, sight.face_up_points + option.claim
    at = put_one_hot(row, TABLE_FEATURES, question if declines else 0, 5)
    row[at], row[at + 1] = option.goes_out, question == BUMP and not declines
    row[at + 2] = face_up / 6
    at += 3
    if option.goes_out:
        points = face_up + found.out_points[discard] + OUT_BONUS
        features.put_score(row, features.put_score(row, at, points, sight), points, sight)
        return
    kept = hand if discard == NO_CARD else hand - one(discard)
    at = features.put_score(row, at, face_up + found.points[discard], sight) + 3
    at = features.put_hand(row, at, kept, found, discard, card_sources)
    at = features.put_doubles(row, at, kept, sight, card_sources)
    given = sight.top if declines else discard
    features.put_card_given(
        row, at, NO_CARD if question == DRAW_OR_TAKE and declines else given, sight, card_dangers
    )
