"""Whether a lead wins the match whatever the cards, if its holder puts in nothing but antes."""

from cardhall_games.end320.betting import Betting
from cardhall_games.situation import Situation


def deals_left(situation: Situation) -> int:
    """After this one."""
    return int(situation.options["deals"]) - situation.view.deal


def outlasts(held: float, others: float, deals: int, ante: int) -> bool:
    """Whether these chips stay ahead of all the others' together, after losing every ante."""
    while deals and 0 < others < ante:  # a short stack wins no more than it puts in
        held, others, deals = held - others, 2 * others, deals - 1
    return not others or held - others > 2 * ante * deals


def wins_by_folding(situation: Situation, betting: Betting) -> bool:
    """Whether the seat wins outright if it loses what it has staked, and then only its antes."""
    own = betting.stakes[situation.seat]
    rivals = [stake for seat, stake in enumerate(betting.stakes) if seat != situation.seat]
    matched = min(own.staked, max(rival.staked + rival.chips for rival in rivals if rival.is_in))
    held = own.chips + own.staked - matched
    # At worst, one rival takes the pot and the chips of all the others who are still in.
    winner = matched + sum(rival.staked + rival.chips * rival.is_in for rival in rivals)
    folded = [rival.chips for rival in rivals if not rival.is_in]
    if deals := deals_left(situation):
        return outlasts(held, winner + sum(folded), deals, int(situation.options["ante"]))
    return held > max([winner, *folded])
