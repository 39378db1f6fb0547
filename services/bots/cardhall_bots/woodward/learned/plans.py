"""The ways in which a hand is nearest to its contract, and how a discard changes them."""

from typing import NamedTuple

from cardhall_bots.woodward.learned.hands import (
    EVERY_CARD,
    NO_CARD,
    STEP,
    Board,
    Hand,
    Mask,
    add_all,
    count,
    fits,
    highest_points,
    is_wild,
    lowest,
    minus,
    naturals,
    none_of,
    one_fewer,
    points,
    same_ranks,
)
from cardhall_games.woodward.melds import RUN_SIZE, SET_SIZE

_ROW = 0x1111  # the four cards of a run, from the lowest
_ROWS = NO_CARD - (RUN_SIZE - 1) * STEP
_ANY_SIZE = RUN_SIZE * NO_CARD + NO_CARD


class Plan(NamedTuple):
    """A choice of melds to collect."""

    left: Hand  # the cards that they don't use
    gaps: int  # the places that no natural card fills
    needs: Mask  # the cards that would fill one
    sets: Mask
    board: Board  # once they are laid down
    order: int  # melds of a kind are chosen fullest first, so that each plan comes once


class Outlook(NamedTuple):
    """How near a hand is to its contract, and to going out after that."""

    gaps: int
    helpful: Mask  # the cards that would fill a gap
    promising: Mask  # those that would fill one in a plan that is a card further off
    stuck: Hand  # what would be left after laying down and adding
    board: Board


def plans(hand: Hand, board: Board, sets: int, runs: int) -> list[Plan]:
    """Those within a card of the best, at each meld chosen.

    To save time, a run begins with a single card only if none has two, which now and then
    overlooks the best plan.
    """
    found = [Plan(hand, 0, 0, 0, board, _ANY_SIZE)]
    for meld in range(runs + sets):
        grown = found[:0]
        for plan in found:
            if meld < runs:
                _choose_run(plan, grown)
            else:
                _choose_set(plan, _ANY_SIZE if meld == runs else plan.order, grown)
        if not grown:  # the natural cards have run out
            first = found[0]
            gaps = first.gaps + (RUN_SIZE if meld < runs else SET_SIZE)
            grown.append(Plan(first.left, gaps, first.needs, first.sets, first.board, first.order))
        fewest = min([plan.gaps for plan in grown])
        found = [plan for plan in grown if plan.gaps <= fewest + 1]
    return found


def _choose_run(plan: Plan, grown: list[Plan]) -> None:
    held, fullest = plan.left.once, 0
    for start in range(_ROWS):
        fullest = max(fullest, (held >> start & _ROW).bit_count())
    for start in range(_ROWS):
        size = (held >> start & _ROW).bit_count()
        order = size * NO_CARD + start
        if size >= max(fullest - 1, min(fullest, 2), 1) and order <= plan.order:
            row, (sets, above, below) = _ROW << start, plan.board
            above |= 1 << start + RUN_SIZE * STEP & EVERY_CARD
            board = Board(sets, above, below | 1 << start >> STEP)
            gaps, needs = plan.gaps + RUN_SIZE - size, plan.needs | row & ~held
            grown.append(Plan(one_fewer(plan.left, row), gaps, needs, 0, board, order))


def _choose_set(plan: Plan, most: int, grown: list[Plan]) -> None:
    for start in range(0, NO_CARD, STEP):
        rank = 0xF << start
        size = min(count(plan.left, rank), SET_SIZE)
        order = size * NO_CARD + start
        if size and order <= most:
            left, (sets, above, below) = plan.left, plan.board
            for _ in range(size):
                left = minus(left, lowest(left.once & rank))
            gaps, needs = plan.gaps + SET_SIZE - size, plan.needs | (rank if size < SET_SIZE else 0)
            board = Board(sets | rank, above, below)
            grown.append(Plan(left, gaps, needs, plan.sets | rank, board, order))


def melded(plan: Plan) -> tuple[Hand, Board]:
    """What is left once the plan is laid down and added to. Its gaps take wilds while they last."""
    once, twice, wilds = plan.left
    if plan.gaps > wilds:
        return none_of(Hand(once, twice, 0), fits(plan.board)), plan.board
    return add_all(Hand(once, twice, wilds - plan.gaps), plan.board)


def cost(stuck: Hand) -> int:
    """Lower is better: fewer cards, then fewer points after a discard, then more wilds."""
    return naturals(stuck) * 1024 + (points(stuck) - highest_points(stuck.once)) * 16 - stuck.wilds


def outlook(
    found: list[Plan], results: list[tuple[Hand, Board]], wilds: int, discard: int
) -> Outlook:
    """`results` has what `melded` gives for each plan, and `wilds` is the number kept."""
    card = 0 if discard == NO_CARD or is_wild(discard) else 1 << discard
    rank, fewest = same_ranks(card), _ANY_SIZE
    for plan in found:
        fewest = min(fewest, plan.gaps + _breaks(plan, card, rank))
    helpful = promising = 0
    (stuck, board), least = results[0], -1
    for place, plan in enumerate(found):
        breaks = _breaks(plan, card, rank)
        gaps = plan.gaps + breaks
        needs = plan.needs | breaks * (rank if plan.sets & card else card)
        if gaps == fewest:
            helpful |= needs
        elif gaps == fewest + 1:
            promising |= needs
        if gaps <= max(fewest, wilds):
            left = results[place][0]
            spare_wilds = max(left.wilds - breaks - is_wild(discard), 0)
            left = one_fewer(Hand(left.once, left.twice, spare_wilds), 0 if breaks else card)
            if least < 0 or cost(left) + 16 < least:
                stuck, board, least = left, results[place][1], cost(left) + 16
    return Outlook(fewest, helpful, promising & ~helpful, stuck, board)


def _breaks(plan: Plan, card: Mask, rank: Mask) -> int:
    """1 if the plan can't spare the card. In a set, any spare card of the rank takes its place."""
    return 1 if card and not plan.left.once & (rank if plan.sets & card else card) else 0
