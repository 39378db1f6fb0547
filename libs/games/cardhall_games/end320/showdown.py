"""The end of a deal: showing the hands, and paying out the pots."""

from msgspec.structs import replace

from cardhall_games.end320 import texts
from cardhall_games.end320.betting import Betting, Stake
from cardhall_games.end320.house_rules import MOST_EXTRA_ROUNDS
from cardhall_games.end320.pots import pots_of
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import POT, EventKind, Phase
from cardhall_games.events import DEAL_ENDED, SCORED, CardSet, Event, who
from cardhall_games.game import Step
from cardhall_games.movements import Payment
from cardhall_games.moves import Seat
from cardhall_games.standings import split_pot
from cardhall_games.texts import spelled


def needs_extra_round(state: State) -> bool:
    """With a fixed end hand, a tie for the best hand is played off."""
    rules = state.rules
    if not rules.end_hand or state.round >= rules.rounds + MOST_EXTRA_ROUNDS:
        return False
    return len(_best_of(state, tuple(state.in_turn))) > 1


def show_tied_hands(state: State) -> tuple[Event, ...]:
    events = []
    for seat in state.in_turn:
        shown = _shown(state, seat)
        text = texts.SHOWS(player=who(seat), cards=spelled(shown.cards), points=shown.points)
        events.append(Event(EventKind.SHOWED, text, seat, shown.cards, shown.points, sets=(shown,)))
    best = max(event.amount for event in events)
    return (*events, Event(EventKind.TIED, texts.TIED(points=best), amount=best))


def pay_out(state: State) -> Step[State]:
    """Pay each pot to its winners. The cards stay where they are, in case the match is over."""
    taken = [0] * state.seats
    events = []
    pots = pots_of(state.betting.stakes)
    for number, pot in enumerate(pots, 1):
        winners = _best_of(state, pot.contenders)
        for seat, share in split_pot(pot.chips, winners, state.dealer, state.seats).items():
            taken[seat] += share
            events.append(_won_pot(seat, share, number, len(pots)))
    events += [_scored(state, seat, taken[seat]) for seat in range(state.seats)]
    end = _after_paying(state, taken)
    text = texts.DEAL_OVER(deal=state.deal)
    events.append(Event(DEAL_ENDED, text, amount=state.deal, end_state=end))

    with_chips = Betting(tuple(Stake(held, is_in=held > 0) for held in end.chips), state.rules.ante)
    return Step(replace(end, phase=Phase.OVER, betting=with_chips), tuple(events))


def _after_paying(state: State, taken: list[int]) -> State:
    """The table as the deal leaves it, which still tells who folded and who showed."""
    stakes = tuple(
        Stake(stake.chips + share, is_in=stake.is_in)
        for stake, share in zip(state.betting.stakes, taken, strict=True)
    )
    out_in = tuple(
        state.deal if since is None and not stake.chips else since
        for since, stake in zip(state.out_in, stakes, strict=True)
    )
    phase = Phase.SHOWDOWN if len(state.betting.still_in) > 1 else Phase.OVER
    return replace(state, phase=phase, betting=Betting(stakes, state.rules.ante), out_in=out_in)


def _best_of(state: State, contenders: tuple[Seat, ...]) -> list[Seat]:
    def strength(seat: Seat) -> tuple[int, int]:
        hand = state.end_hand(seat)
        return hand.points, 0 if state.rules.end_hand else -hand.counted

    best = max(map(strength, contenders))
    return [seat for seat in contenders if strength(seat) == best]


def _shown(state: State, seat: Seat) -> CardSet:
    best = state.end_hand(seat)
    return CardSet(best.name, state.hands[seat], best.points)


def _won_pot(seat: Seat, share: int, number: int, pots: int) -> Event:
    if pots == 1:
        takes = texts.TAKES_POT
    else:
        takes = texts.TAKES_MAIN_POT if number == 1 else texts.TAKES_SIDE_POT
    text, payments = takes(player=who(seat), chips=share), (Payment(POT, seat, share),)
    return Event(EventKind.WON_POT, text, seat, amount=share, target=number, payments=payments)


def _scored(state: State, seat: Seat, taken: int) -> Event:
    stake, player = state.betting.stakes[seat], who(seat)
    change = taken - stake.staked
    if not state.hands[seat]:
        return Event(SCORED, texts.SAT_OUT(player=player), seat)
    if not stake.is_in or len(state.betting.still_in) == 1:
        unseen = texts.WINS_UNSEEN if stake.is_in else texts.FOLDED_AND_LOSES
        return Event(SCORED, unseen(player=player, chips=abs(change)), seat, amount=change)
    shown = _shown(state, seat)
    if change:
        loses = texts.LOSES if stake.chips + taken else texts.LOSES_ALL
        outcome = texts.WINS if change > 0 else loses
        text = outcome(player=player, hand=shown.label, chips=abs(change))
    else:
        text = texts.BREAKS_EVEN(player=player, hand=shown.label)
    return Event(SCORED, text, seat, shown.cards, change, sets=(shown,))
