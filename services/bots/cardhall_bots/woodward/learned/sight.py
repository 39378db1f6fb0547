"""What one seat knows of a round."""

import math
from typing import NamedTuple

from cardhall_bots.woodward.learned.hands import Board, Hand, Mask
from cardhall_games.woodward.contracts import CONTRACTS
from cardhall_games.woodward.state import LAST_ROUND

SETS, RUNS = ((0, *each) for each in zip(*CONTRACTS.values(), strict=True))  # by round

# Estimates of the spread with only one round to play. The last round's is wider with few rivals.
_SPREAD = 3.6
_LAST_SPREAD, _MORE_WITH_ONE_RIVAL = 4.2, 2.8


class Rival(NamedTuple):
    held: int  # how many cards
    is_down: bool
    shown: Hand  # the cards seen to be in the hand
    let_go: Mask  # the cards discarded or left on the pile
    last_discard: Mask
    could_add: Mask  # the cards that fitted a meld at that discard
    lead: int  # this rival's total, less the seat's own


class Sight(NamedTuple):
    round: int
    turns: int  # that have been played in it
    hand: Hand
    is_down: bool
    board: Board
    unseen: Hand
    rivals: list[Rival]  # in the order of their turns
    is_hasty: bool  # whether it must meld as soon as it can, as some players do in training


def spread(rounds_played: int, rivals: int) -> float:
    """The lead that makes a win e times as likely."""
    if rounds_played == LAST_ROUND:
        return 0.0
    last = _LAST_SPREAD + _MORE_WITH_ONE_RIVAL / rivals
    return math.sqrt(last**2 + _SPREAD**2 * (LAST_ROUND - rounds_played - 1))
