"""Describes the table, the hand and the melds that an option leaves, and its discard."""

import math
from typing import NamedTuple

from cardhall_bots.learning.network import Floats
from cardhall_bots.rummy.rows import put, put_one_hot
from cardhall_bots.rummy.standing import standing_features, winning_chance
from cardhall_bots.woodward.learned.hands import (
    JACKS,
    KINGS,
    NO_CARD,
    QUEENS,
    Board,
    Hand,
    Mask,
    beyond_runs,
    count,
    fits,
    highest_points,
    is_wild,
    naturals,
    neighbours,
    points,
    same_ranks,
)
from cardhall_bots.woodward.learned.plans import Outlook
from cardhall_bots.woodward.learned.sight import RUNS, SETS, Rival, Sight, spread
from cardhall_games.woodward.state import LAST_ROUND

FEATURES = 163
TABLE_FEATURES = 68

_PICTURES = JACKS | QUEENS | KINGS
_USUAL_POINTS = 1.1  # an estimate, for a card that a rival keeps
_DOUBT = 2.0  # what guessing the rivals' points adds to the spread, also an estimate


class Wants(NamedTuple):
    """What some rivals who aren't down seem to collect, by the kinds of meld in the contract."""

    ranks: Mask
    neighbours: Mask
    refused_ranks: Mask
    refused_neighbours: Mask


def wants(sight: Sight, rivals: list[Rival]) -> Wants:
    shown = let_go = 0
    for rival in rivals:
        if not rival.is_down:
            shown, let_go = shown | rival.shown.once, let_go | rival.let_go
    sets, runs = min(SETS[sight.round], 1), min(RUNS[sight.round], 1)
    near, refused = neighbours(shown, 1) | neighbours(shown, 2), neighbours(let_go, 1) | let_go
    return Wants(sets * same_ranks(shown), runs * near, sets * same_ranks(let_go), runs * refused)


def put_table(row: Floats, sight: Sight) -> int:
    rivals, leads = sight.rivals, [rival.lead for rival in sight.rivals]
    turns = sight.turns / (len(rivals) + 1)
    at = put_one_hot(row, 0, sight.round - 1, LAST_ROUND)
    at = put_one_hot(row, at, len(rivals) - 1, 4)
    at = put(row, at, standing_features(leads, spread(sight.round - 1, len(rivals))))
    if_out = [rival.lead + round(_USUAL_POINTS * rival.held) for rival in rivals]
    down = [rival.held for rival in rivals if rival.is_down]
    shown = [0 if rival.is_down else naturals(rival.shown) + rival.shown.wilds for rival in rivals]
    at = put(row, at, (math.exp(-turns / 2), math.exp(-turns / 6), math.exp(-turns / 20)))
    at = put(row, at, (len(rivals) / 4, len(down) / 2, max(shown) / 3, sum(shown) / 6))
    at = put(row, at, (sight.unseen.wilds / 4, naturals(sight.unseen) / 60, 1.0 * sight.is_hasty))
    at = put(row, at, (_chance_after_round(if_out, sight), down.count(1) / 2))
    at = put_one_hot(row, at, min(down) if down else 0, 6)
    for rival in (rivals[0], rivals[-1], rivals[leads.index(min(leads))]):
        at = _put_rival(row, at, rival)
    return at


def _chance_after_round(leads: list[int], sight: Sight) -> float:
    return winning_chance(leads, spread(sight.round, len(leads)) + _DOUBT)


def _put_rival(row: Floats, at: int, rival: Rival) -> int:
    at = put_one_hot(row, at, rival.held if rival.is_down else 0, 5)
    last = highest_points(rival.last_discard)
    at = put(row, at, (naturals(rival.shown) / 3, points(rival.shown) / 6, rival.held / 10))
    return put(row, at, (last / 4, 1.0 * (last == 1)))


def put_board(row: Floats, at: int, board: Board, sight: Sight) -> int:
    """How many of the rivals' cards the melds may take."""
    takes, per_unseen = fits(board), 1 / max(naturals(sight.unseen), 10)
    for_next = for_down = for_nearly_out = shown = 0.0
    for place, rival in enumerate(sight.rivals):
        untried = takes & ~rival.could_add if rival.is_down else takes
        share, known = count(sight.unseen, untried) * per_unseen, count(rival.shown, takes)
        shown += known / 2
        if not place:
            for_next = share * rival.held / 2 + known / 2
        if rival.is_down:
            for_down += share * rival.held + known
            for_nearly_out += 4 * share if rival.held <= 2 else 0.0
    fitting, near = count(sight.unseen, takes), count(sight.unseen, beyond_runs(board, 1))
    at = put(row, at, (3 * fitting * per_unseen, 5 * near * per_unseen, 1.0 * (takes == 0)))
    return put(row, at, (for_next, for_down, for_nearly_out, shown))


def put_hand(row: Floats, at: int, hand: Hand, sight: Sight) -> int:
    held, least = points(hand), sight.rivals[0].lead
    for rival in sight.rivals:
        least = min(least, rival.lead)
    at = put_one_hot(row, at, hand.wilds, 4)
    at = put(row, at, (held / 6 - 1, naturals(hand) / 5 - 1, highest_points(hand.once) / 2))
    at = put(row, at, (count(hand, KINGS) / 2, count(hand, QUEENS) / 2, count(hand, JACKS) / 2))
    margin = least - held
    at = put(row, at, (_soft(margin + 0.5, 1.5), _soft(margin, 6), _soft(margin + 10, 4)))
    at = put(row, at, (_pairs(hand) / 3, count(hand, neighbours(hand.once, 1)) / 4))
    return put(row, at, (_chance_if_caught(held, sight),))


def _chance_if_caught(held: int, sight: Sight) -> float:
    """Of winning the match, if the rival with the fewest cards goes out now."""
    leads, first = [], 0
    for place, rival in enumerate(sight.rivals):
        leads.append(rival.lead + round(_USUAL_POINTS * rival.held) - held)
        if rival.held < sight.rivals[first].held:
            first = place
    leads[first] = sight.rivals[first].lead - held
    return _chance_after_round(leads, sight)


def _soft(value: float, scale: float) -> float:
    return value / (abs(value) + scale)


def _pairs(hand: Hand) -> int:
    """The cards beyond the first of each rank."""
    return naturals(hand) - same_ranks(hand.once).bit_count() // 4


def put_contract(row: Floats, at: int, found: Outlook, wilds: int, sight: Sight) -> int:
    """The cards that are missing, and how likely they are to come."""
    missing, unseen, giver = max(found.gaps - wilds, 0), sight.unseen, sight.rivals[-1]
    per_unseen = 5 / max(naturals(unseen) + unseen.wilds, 10)
    at = put_one_hot(row, at, missing, 6)
    place, helpful = at + 3 * min(missing, 3), found.helpful
    row[place] = (count(unseen, helpful) + unseen.wilds) * per_unseen
    row[place + 1] = count(unseen, found.promising) * per_unseen
    row[place + 2] = count(unseen, helpful & _PICTURES) * per_unseen
    at += 12
    if missing:
        unwanted = same_ranks(giver.let_go) if SETS[sight.round] else giver.let_go
        row[at] = count(unseen, helpful & unwanted) * per_unseen
        row[at + 1] = count(unseen, helpful & same_ranks(giver.shown.once)) * per_unseen
        row[at + 2] = count(unseen, helpful & fits(sight.board)) * per_unseen
        row[at + 3] = helpful.bit_count() / 12
    return at + 4


def put_stuck(row: Floats, at: int, found: Outlook, sight: Sight, wanted: Wants) -> int:
    """The cards that would be left after laying down, and their chances of finding a meld."""
    stuck, board, unseen = found.stuck, found.board, sight.unseen
    per_unseen, near = 5 / max(naturals(unseen) + unseen.wilds, 10), beyond_runs(board, 1)
    at = put_one_hot(row, at, naturals(stuck), 6)
    at = put_one_hot(row, at, stuck.wilds, 3)
    row[at + min(naturals(stuck), 3)] = (count(unseen, fits(board)) + unseen.wilds) * per_unseen / 2
    bridges = fits(board) & neighbours(stuck.once & near, 1)
    return put(
        row,
        at + 4,
        (
            points(stuck) / 6,
            highest_points(stuck.once) / 2,
            count(stuck, near) / 2,
            count(stuck, beyond_runs(board, 2)) / 2,
            count(unseen, bridges) / 2,
            count(unseen, near) * per_unseen * min(stuck.wilds, 1),
            count(stuck, wanted.ranks) / 2,
            count(stuck, wanted.neighbours) / 2,
            count(stuck, wanted.refused_ranks) / 2,
            count(stuck, wanted.refused_neighbours) / 2,
            _pairs(stuck) / 2,
            count(unseen, same_ranks(stuck.once)) * per_unseen / 2,
            count(unseen, neighbours(stuck.once, 1)) * per_unseen,
            count(stuck, neighbours(stuck.once, 1) | neighbours(stuck.once, 2)) / 3,
        ),
    )


def put_discard(
    row: Floats, at: int, discard: int, board: Board, sight: Sight, wanted: tuple[Wants, Wants]
) -> int:
    """How well it may suit the next player, and the others. `wanted` is for those two."""
    if discard == NO_CARD or is_wild(discard):
        row[at] = discard != NO_CARD
        return at + 20
    card, follower, unseen = 1 << discard, sight.rivals[0], sight.unseen
    at += 1
    for masks in wanted:
        for mask in masks:
            row[at] = mask >> discard & 1
            at += 1
    does_fit, is_near = fits(board) >> discard & 1, beyond_runs(board, 1) >> discard & 1
    building, per_unseen = 0 if follower.is_down else 1, 12 / max(naturals(unseen), 10)
    sets, runs = building * min(SETS[sight.round], 1), building * min(RUNS[sight.round], 1)
    return put(
        row,
        at,
        (
            highest_points(card) / 2,
            float(does_fit * building),
            float(does_fit * (1 - building)),
            float(does_fit * (follower.held <= 2)),
            float(is_near),
            float(building * (follower.let_go >> discard & 1)),
            float(sets * (same_ranks(follower.last_discard) >> discard & 1)),
            sets * count(follower.shown, same_ranks(card)) / 2,
            sets * count(unseen, same_ranks(card)) * per_unseen,
            runs * count(unseen, neighbours(card, 1) | neighbours(card, 2)) * per_unseen,
            runs * count(follower.shown, neighbours(card, 1)) / 2,
        ),
    )
