"""The end of a deal: showing the hands, and paying out the pots."""

from msgspec.structs import replace

from cardhall_games.cards import spell
from cardhall_games.end320.betting import Betting, Stake
from cardhall_games.end320.house_rules import MOST_EXTRA_ROUNDS
from cardhall_games.end320.pots import Pot, pots_of
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import EventKind, Phase
from cardhall_games.events import DEAL_ENDED, SCORED, Event, who
from cardhall_games.game import Step
from cardhall_games.moves import Seat
from cardhall_games.standings import split_pot


def needs_extra_round(state: State) -> bool:
    """With a fixed end hand, a tie for the best hand is played off."""
    rules = state.rules
    if not rules.end_hand or state.round >= rules.rounds + MOST_EXTRA_ROUNDS:
        return False
    return len(_best_of(state, tuple(state.in_turn))) > 1


def show_tied_hands(state: State) -> tuple[Event, ...]:
    events = []
    for seat in state.in_turn:
        hand, points = state.hands[seat], state.end_hand(seat).points
        text = f"{who(seat)} shows {spell(hand)} for {points} points."
        events.append(Event(EventKind.SHOWED, text, seat, hand, points))
    best = max(event.amount for event in events)
    text = f"The best hands tie on {best} points, so there is one more round."
    return (*events, Event(EventKind.TIED, text, amount=best))


def pay_out(state: State) -> Step[State]:
    """Pay each pot to its winners. The cards stay on show, in case the match is over."""
    stakes = state.betting.stakes
    taken = [0] * state.seats
    events = []
    pots = pots_of(stakes)
    for number, pot in enumerate(pots, 1):
        winners = _best_of(state, pot.contenders)
        for seat, share in split_pot(pot.chips, winners, state.dealer, state.seats).items():
            taken[seat] += share
            text = f"{who(seat)} takes {share} from {_name(pot, pots)}."
            events.append(Event(EventKind.WON_POT, text, seat, amount=share, target=number))
    events += [_scored(state, seat, taken[seat]) for seat in range(state.seats)]
    events.append(Event(DEAL_ENDED, f"Deal {state.deal} is over.", amount=state.deal))

    chips = [stake.chips + share for stake, share in zip(stakes, taken, strict=True)]
    out_in = tuple(
        state.deal if since is None and not held else since
        for since, held in zip(state.out_in, chips, strict=True)
    )
    paid = Betting(tuple(Stake(held, is_in=held > 0) for held in chips), state.rules.ante)
    return Step(replace(state, phase=Phase.OVER, betting=paid, out_in=out_in), tuple(events))


def _best_of(state: State, contenders: tuple[Seat, ...]) -> list[Seat]:
    def strength(seat: Seat) -> tuple[int, int]:
        hand = state.end_hand(seat)
        return hand.points, 0 if state.rules.end_hand else -hand.counted

    best = max(map(strength, contenders))
    return [seat for seat in contenders if strength(seat) == best]


def _name(pot: Pot, pots: list[Pot]) -> str:
    if len(pots) == 1:
        return "the pot"
    return "the main pot" if pot is pots[0] else "a side pot"


def _scored(state: State, seat: Seat, taken: int) -> Event:
    stake = state.betting.stakes[seat]
    change = taken - stake.staked
    outcome = f"wins {change}" if change > 0 else f"loses {-change}" if change else "breaks even"
    if not state.hands[seat]:
        return Event(SCORED, f"{who(seat)} is out.", seat)
    if not stake.is_in:
        return Event(SCORED, f"{who(seat)} folded, and {outcome}.", seat, amount=change)
    if len(state.betting.still_in) == 1:
        text = f"{who(seat)} is the last one in, and {outcome} without showing."
        return Event(SCORED, text, seat, amount=change)
    if not stake.chips + taken:
        outcome = f"is out after losing {-change}"
    text = f"{who(seat)} shows {state.end_hand(seat)}, and {outcome}."
    return Event(SCORED, text, seat, state.hands[seat], change)
