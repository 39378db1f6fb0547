"""The course of a match: rounds of betting and of discards, showdowns, and new deals."""

from collections.abc import Callable

from msgspec.structs import replace

from cardhall_games.chance import Chance
from cardhall_games.end320 import texts
from cardhall_games.end320.betting import act, close_round
from cardhall_games.end320.dealing import deal_next
from cardhall_games.end320.discarding import discard
from cardhall_games.end320.house_rules import MOST_EXTRA_ROUNDS
from cardhall_games.end320.showdown import needs_extra_round, pay_out, show_tied_hands
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import BETTING_VERBS, EventKind, Phase
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.events import Event
from cardhall_games.game import Step
from cardhall_games.moves import Move, Seat
from cardhall_games.standings import Standings, clockwise_after, places_by

_BETTING_MOVES = frozenset(verb.name for verb in BETTING_VERBS)


def begin(dealt: Step[State], chance: Chance) -> Step[State]:
    return _then(dealt, _start_round, chance)


def answer(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    if state.phase is Phase.DISCARDING:
        if move.verb in _BETTING_MOVES:
            raise IllegalMove(CommonReason.WRONG_VERB, texts.BETTING_IS_OVER)
        return _then(discard(state, seat, move, chance), _ask_next_to_discard, chance)
    if move.verb not in _BETTING_MOVES:
        to_call = state.betting.to_call(seat)
        text = texts.CALL_FIRST(chips=to_call) if to_call else texts.BET_FIRST
        raise IllegalMove(CommonReason.WRONG_VERB, text)
    betting, event = act(state.betting, seat, move)
    return _then(Step(replace(state, betting=betting), (event,)), _ask_next_to_bet, chance)


def standings(state: State) -> Standings:
    """Most chips first; of those with none, whoever lasted longer."""
    lasted = [state.deal + 1 if deal is None else deal for deal in state.out_in]
    order = [(-chips, -deals) for chips, deals in zip(state.chips, lasted, strict=True)]
    return Standings(places_by(order), state.chips)


def _then(
    step: Step[State], go_on: Callable[[State, Chance], Step[State]], chance: Chance
) -> Step[State]:
    after = go_on(step.state, chance)
    return Step(after.state, step.events + after.events)


def _start_round(state: State, chance: Chance) -> Step[State]:
    state = replace(state, round=state.round + 1, phase=Phase.BETTING, turn=state.dealer)
    if state.extra_round:
        text = texts.EXTRA_ROUND_STARTS(round=state.extra_round, rounds=MOST_EXTRA_ROUNDS)
    else:
        text = texts.ROUND_STARTS(round=state.round, rounds=state.rules.rounds)
    started = Event(EventKind.ROUND_STARTED, text, amount=state.round)
    return _then(Step(state, (started,)), _ask_next_to_bet, chance)


def _ask_next_to_bet(state: State, chance: Chance) -> Step[State]:
    for seat in clockwise_after(state.turn, state.seats):
        if state.betting.must_act(seat):
            return Step(replace(state, turn=seat))
    betting, events = close_round(state.betting, state.rules.ante)
    state = replace(state, betting=betting)
    if len(betting.still_in) == 1:
        return _then(Step(state, events), _end_deal, chance)
    return Step(replace(state, phase=Phase.DISCARDING, turn=state.in_turn[0]), events)


def _ask_next_to_discard(state: State, chance: Chance) -> Step[State]:
    order = state.in_turn
    if state.turn != order[-1]:
        return Step(replace(state, turn=order[order.index(state.turn) + 1]))
    if state.round < state.rules.rounds:
        return _start_round(state, chance)
    if needs_extra_round(state):
        return _then(Step(state, show_tied_hands(state)), _start_round, chance)
    return _end_deal(state, chance)


def _end_deal(state: State, chance: Chance) -> Step[State]:
    return _then(pay_out(state), _deal_again, chance)


def _deal_again(state: State, chance: Chance) -> Step[State]:
    if state.deal == state.rules.deals or len(state.betting.still_in) == 1:
        return Step(state)
    return begin(deal_next(state, chance), chance)
