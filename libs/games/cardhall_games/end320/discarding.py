"""A discard turn: a swap, a draw card, a five, or standing."""

from msgspec.structs import replace

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance
from cardhall_games.end320 import texts
from cardhall_games.end320.dealing import turned
from cardhall_games.end320.end_hand import in_order
from cardhall_games.end320.house_rules import HouseRules, plays_as_five
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import FIVE, PILE, STAND, STOCK, EventKind, Reason
from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event, reshuffled, who
from cardhall_games.game import Step
from cardhall_games.movements import Movement, hand_of
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.texts import spelled


def discard(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    kept = take_from(state.hands[seat], move.cards)
    _check(move, state.rules)
    if move.verb == STAND.name:
        stood = Event(EventKind.STOOD, texts.STANDS(player=who(seat)), seat)
        return Step(_holding(state, seat, kept, ()), (stood,))

    thrown = move.cards
    events = [_discarded(seat, thrown)]
    state = replace(state, pile=state.pile + thrown)
    if move.verb == FIVE.name:
        state, new_add_on = _take(state, 1, chance, events)
        state = replace(state, pile=state.pile + new_add_on)
        events.append(turned(state.add_on))
    state, taken = _take(state, len(thrown), chance, events)
    drawn = in_order(taken)
    events += [_drew(seat, len(drawn)), _received(seat, drawn)]
    return Step(_holding(state, seat, kept, drawn), tuple(events))


def _check(move: Move, rules: HouseRules) -> None:
    thrown = move.cards
    if move.verb == STAND.name and not rules.may_stand:
        raise IllegalMove(Reason.MUST_DISCARD, texts.MUST_DISCARD)
    if move.verb == FIVE.name and (len(thrown) > 1 or not plays_as_five(thrown[0])):
        raise IllegalMove(Reason.NOT_A_FIVE, texts.NOT_A_FIVE)
    if len(thrown) > 1 and not rules.is_draw_card(thrown[0]):
        text = texts.NOT_A_DRAW_CARD(card=spelled(thrown[0]), numbers=rules.draw_numbers)
        raise IllegalMove(Reason.NOT_A_DRAW_CARD, text)


def _take(state: State, count: int, chance: Chance, events: list[Event]) -> tuple[State, Cards]:
    """Draw from the stock. If it has too few cards, the pile is shuffled in first."""
    if len(state.stock) < count:
        restocks = state.restocks + 1
        fresh = chance.shuffle(state.pile[:-1], state.deal, restocks)
        state = replace(state, stock=state.stock + fresh, pile=state.pile[-1:], restocks=restocks)
        events.append(reshuffled(len(fresh), Movement(PILE, STOCK, hidden=len(fresh))))
    return replace(state, stock=state.stock[count:]), state.stock[:count]


def _holding(state: State, seat: Seat, kept: Cards, drawn: Cards) -> State:
    return replace(
        state,
        hands=(*state.hands[:seat], in_order(kept + drawn), *state.hands[seat + 1 :]),
        drawn=(*state.drawn[:seat], drawn, *state.drawn[seat + 1 :]),
    )


def _discarded(seat: Seat, thrown: Cards) -> Event:
    text = texts.DISCARDS(player=who(seat), cards=spelled(thrown))
    movement = Movement(hand_of(seat), PILE, thrown)
    return Event(EventKind.DISCARDED, text, seat, thrown, movements=(movement,))


def _drew(seat: Seat, count: int) -> Event:
    text = texts.DRAWS(player=who(seat), count=count)
    movement = Movement(STOCK, hand_of(seat), hidden=count)
    return Event(EventKind.DREW, text, seat, amount=count, movements=(movement,))


def _received(seat: Seat, drawn: Cards) -> Event:
    text = texts.GETS(player=who(seat), cards=spelled(drawn))
    movement = Movement(STOCK, hand_of(seat), drawn)
    return Event(EventKind.RECEIVED, text, seat, drawn, private=True, movements=(movement,))
