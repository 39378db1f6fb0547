"""The state of a match of Sevens, and how a move changes it."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, Rank
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_started, dealt, who
from cardhall_games.game import Step
from cardhall_games.moves import Seat, take_from


class Reason(StrEnum):
    DOES_NOT_FIT = "DOES_NOT_FIT"
    MUST_PLAY = "MUST_PLAY"


class State(Struct, frozen=True):
    pips: bool
    dealer: Seat
    turn: Seat
    hands: tuple[Cards, ...]
    laid: Cards = ()

    @property
    def is_over(self) -> bool:
        return not all(self.hands)


def in_order(some: Cards) -> Cards:
    return tuple(sorted(some, key=lambda card: (card.suit, card.rank)))


def points(hand: Cards, *, pips: bool) -> int:
    return sum(card.rank for card in hand) if pips else len(hand)


def totals(state: State) -> tuple[int, ...]:
    return tuple(points(hand, pips=state.pips) if state.is_over else 0 for hand in state.hands)


def playable(state: State, seat: Seat) -> Cards:
    return tuple(card for card in state.hands[seat] if _fits(card, state.laid))


def _fits(card: Card, laid: Cards) -> bool:
    if card.rank is Rank.SEVEN:
        return True
    towards_seven = card.rank + (1 if card.rank < Rank.SEVEN else -1)
    return Card.of(towards_seven, card.suit) in laid


def begin(hands: tuple[Cards, ...], dealer: Seat, *, pips: bool) -> Step[State]:
    state = State(pips, dealer, (dealer + 1) % len(hands), tuple(map(in_order, hands)))
    deals = [dealt(seat, hand) for seat, hand in enumerate(state.hands)]
    return Step(state, (deal_started(1, dealer), *deals))


def play(state: State, seat: Seat, some: Cards) -> Step[State]:
    left = take_from(state.hands[seat], some)
    if len(some) != 1 or not _fits(some[0], state.laid):
        message = "that doesn't fit: play one card, a seven or the next in a row"
        raise IllegalMove(Reason.DOES_NOT_FIT, message)
    hands = (*state.hands[:seat], left, *state.hands[seat + 1 :])
    state = replace(state, hands=hands, laid=in_order(state.laid + some))
    played = Event("played", f"{who(seat)} plays {some[0]}.", seat, some)
    if left:
        return Step(_next_turn(state), (played,))
    ended = Event(DEAL_ENDED, f"{who(seat)} is out.", seat)
    return Step(state, (played, *_scores(state), ended))


def pass_turn(state: State, seat: Seat) -> Step[State]:
    if fitting := playable(state, seat):
        raise IllegalMove(Reason.MUST_PLAY, f"you must play if you can: {fitting[0]} fits")
    return Step(_next_turn(state), (Event("passed", f"{who(seat)} passes.", seat),))


def _next_turn(state: State) -> State:
    return replace(state, turn=(state.turn + 1) % len(state.hands))


def _scores(state: State) -> list[Event]:
    return [
        Event(SCORED, f"{who(seat)} scores {total}.", seat, state.hands[seat], total)
        for seat, total in enumerate(totals(state))
    ]
