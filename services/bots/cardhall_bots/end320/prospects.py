"""What a pile of chips is worth: the chance that it goes on to win the match."""

from collections.abc import Sequence

from cardhall_games.moves import Seat

_LEAD_WEIGHT = 4.0
# The better of two settings at tables of four, over 360 matches against `easy` and `medium`.
_EDGE_PER_DEAL_AND_RIVAL, _DEALS_OF_EDGE = 0.2, 8


def prospects(chips: Sequence[float], seat: Seat, deals_left: int, rivals: int) -> float:
    """A share of the chips, with a lead counting for more as the deals run out.

    The seat expects to outplay the others while there is time, so it shuns an even gamble early.
    """
    most = max(chips)
    if not deals_left:
        # The chips themselves break ties between choices that leave the winner the same.
        return (chips[seat] == most) / chips.count(most) + 0.01 * chips[seat] / most
    weights = [(held / most) ** (1 + _LEAD_WEIGHT / deals_left) for held in chips]
    weights[seat] *= 1 + _EDGE_PER_DEAL_AND_RIVAL * rivals * min(deals_left, _DEALS_OF_EDGE)
    return float(weights[seat] / sum(weights))
