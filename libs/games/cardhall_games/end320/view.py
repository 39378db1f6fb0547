"""What the table shows to everyone, and to each seat."""

from cardhall_games.end320 import vocabulary
from cardhall_games.end320.betting import Stake
from cardhall_games.end320.pots import pots_of
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Seat
from cardhall_games.views import HAND, NEW, TOTAL, Area, Counter, View, Zone


def public_view(state: State) -> View:
    seats = tuple([_seat(state, seat) for seat in range(state.seats)])
    return View(state.deal, state.dealer, state.phase.value, _middle(state), seats)


def _middle(state: State) -> Area:
    zones = (
        Zone(vocabulary.STOCK, "Stock", hidden=len(state.stock)),
        Zone(vocabulary.PILE, "Add-on card", state.pile[-1:], hidden=len(state.pile) - 1),
    )
    if state.phase is Phase.OVER:
        return Area(zones)
    stakes = state.betting.stakes
    counters = [Counter(vocabulary.POT, "Pot", state.betting.pot)]
    if any(stake.is_in and not stake.chips for stake in stakes):
        counters += [
            Counter(vocabulary.SIDE_POT, "Side pot", pot.chips) for pot in pots_of(stakes)[1:]
        ]
    return Area(zones, tuple(counters), f"{state.round_name}, {state.phase.value}")


def _seat(state: State, seat: Seat) -> Area:
    stake, out_in = state.betting.stakes[seat], state.out_in[seat]
    hand = Zone(HAND, "Hand", hidden=len(state.hands[seat]))
    counters = [Counter(TOTAL, "Chips", stake.chips)]
    if stake.bet:
        counters.append(Counter(vocabulary.BET, "Bet", stake.bet))
    if stake.staked:
        counters.append(Counter(vocabulary.STAKED, "In pot", stake.staked))
    if out_in:
        counters.append(Counter(vocabulary.OUT_IN, "Last deal", out_in))
    return Area((hand,), tuple(counters), _status(stake) if out_in is None else vocabulary.IS_OUT)


def _status(stake: Stake) -> str:
    if not stake.is_in:
        return vocabulary.HAS_FOLDED
    return "" if stake.chips else vocabulary.IS_ALL_IN


def private_view(state: State, seat: Seat) -> Area:
    zones = [Zone(HAND, "Hand", state.hands[seat])]
    if state.drawn[seat]:
        zones.append(Zone(NEW, "New", state.drawn[seat]))
    if not state.hands[seat]:
        return Area(tuple(zones))
    best = state.end_hand(seat)
    counters = (
        Counter(vocabulary.POINTS, "Points", best.points),
        Counter(vocabulary.COUNTED, "Counted cards", best.counted),
    )
    return Area(tuple(zones), counters, f"from {best.working}")
