"""Lists the ways to finish a turn, and writes a row of features for each."""

from typing import NamedTuple

import numpy as np

from cardhall_bots.learning.network import Floats
from cardhall_bots.woodward.learned import features
from cardhall_bots.woodward.learned.features import FEATURES, TABLE_FEATURES, Wants, wants
from cardhall_bots.woodward.learned.hands import (
    NO_CARD,
    WILD,
    Board,
    Hand,
    lowest,
    minus,
    naturals,
    plus,
    same_ranks,
)
from cardhall_bots.woodward.learned.plans import Outlook, Plan, cost, melded, outlook, plans
from cardhall_bots.woodward.learned.sight import RUNS, SETS, Sight

# The network's outputs are the chance of winning the match, the rivals' mean points in the round
# less its own as a share of ±MARGIN, and the chance of going out. Points count a little for their
# own sake, which keeps play sensible once the match is as good as won or lost.
MARGIN = 20
PREFERENCES = (1.0, 0.4, 0.0)

_NO_CARDS = Hand(0, 0, 0)


class Option(NamedTuple):
    """The seat's cards and the melds at the end of its turn."""

    hand: Hand
    is_down: bool
    board: Board
    discard: int  # NO_CARD if it draws instead, or goes out
    melds: bool  # whether it lays down or adds


def goes_out(option: Option) -> bool:
    return option.hand == _NO_CARDS


def options(sight: Sight, top: int, rows: Floats) -> list[Option]:
    """With a `top` discard on offer, the first option is to draw and the others take it."""
    table = np.zeros(FEATURES, np.float32)
    features.put_table(table, sight)
    around = table, (wants(sight, sight.rivals[:1]), wants(sight, sight.rivals))
    hand, owes = sight.hand if top == NO_CARD else plus(sight.hand, top), not sight.is_down
    found = plans(hand, sight.board, owes * SETS[sight.round], owes * RUNS[sight.round])
    results = [melded(plan) for plan in found]
    rest, board, can_meld = _best_melding(hand, found, results)

    listed = []
    if top != NO_CARD:  # drawing leaves the same hand as taking the card and discarding it
        listed.append(Option(sight.hand, sight.is_down, sight.board, NO_CARD, False))
        _describe(rows[0], listed[0], outlook(found, results, sight.hand.wilds, top), sight, around)
    if not (can_meld and sight.is_hasty):
        for card in _discards(hand, top, sight):
            option = Option(minus(hand, card), sight.is_down, sight.board, card, False)
            after = outlook(found, results, option.hand.wilds, card)
            _describe(rows[len(listed)], option, after, sight, around)
            listed.append(option)
    if can_meld:
        for card in _discards(rest, top, sight) if naturals(rest) > 1 else [NO_CARD]:
            kept = _NO_CARDS if card == NO_CARD else minus(rest, card)
            option = Option(kept, True, board, card, True)
            _describe(rows[len(listed)], option, Outlook(0, 0, 0, kept, board), sight, around)
            listed.append(option)
    return listed


def _best_melding(
    hand: Hand, found: list[Plan], results: list[tuple[Hand, Board]]
) -> tuple[Hand, Board, bool]:
    """The cards that are left, the melds, and whether there is anything to meld or a way out."""
    complete = [results[place] for place, plan in enumerate(found) if plan.gaps <= hand.wilds]
    if not complete:
        return hand, found[0].board, False
    costs = [cost(stuck) for stuck, _ in complete]
    rest, board = complete[costs.index(min(costs))]
    return rest, board, rest != hand or naturals(rest) <= 1


def _discards(hand: Hand, top: int, sight: Sight) -> list[int]:
    """One card of each kind, but not the kind just taken. Suits matter only for runs."""
    has_runs = RUNS[sight.round] > 0
    found = [WILD][: min(hand.wilds, 1)]
    left = hand.once & ~(1 << top if has_runs else same_ranks(1 << top))
    while left:
        found.append(lowest(left))
        left &= left - 1 if has_runs else ~same_ranks(left & -left)
    return found


def _describe(
    row: Floats,
    option: Option,
    after: Outlook,
    sight: Sight,
    around: tuple[Floats, tuple[Wants, Wants]],
) -> None:
    table, wanted = around
    for place in range(FEATURES):
        row[place] = table[place]
    at = TABLE_FEATURES
    if goes_out(option):
        row[at] = 1
        return
    row[at + 1], row[at + 2] = option.is_down, option.discard == NO_CARD
    at = features.put_board(row, at + 3, option.board, sight)
    at = features.put_hand(row, at, option.hand, sight)
    at = features.put_stuck(row, at, after, sight, wanted[1])
    at = features.put_discard(row, at, option.discard, option.board, sight, wanted)
    if not option.is_down:
        features.put_contract(row, at, after, option.hand.wilds, sight)
