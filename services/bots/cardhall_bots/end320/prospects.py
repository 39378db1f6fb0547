"""What a pile of chips is worth: the chance that it goes on to win the match."""

from collections.abc import Sequence

from cardhall_games.moves import Seat

_LEAD_WEIGHT = 4.0
_EDGE_PER_DEAL, _MOST_EDGE = 0.15, 1.5


def prospects(chips: Sequence[float], seat: Seat, deals_left: int) -> float:
    """A share of the chips, with a lead counting for more as the deals run out.

    The seat expects to outplay the others while there is time, so it shuns an even gamble early.
    """
    most = max(chips)
    if not deals_left:
        # The chips themselves break ties between choices that leave the winner the same.
        return (chips[seat] == most) / chips.count(most) + 0.01 * chips[seat] / most
    weights = [(held / most) ** (1 + _LEAD_WEIGHT / deals_left) for held in chips]
    weights[seat] *= 1 + min(_EDGE_PER_DEAL * deals_left, _MOST_EDGE)
    return float(weights[seat] / sum(weights))
