"""The state of a match of Sevens, and how a move changes it."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, Rank, Suit
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_ENDED, SCORED, CardSet, Event, deal_events
from cardhall_games.game import Step
from cardhall_games.movements import Movement, hand_of
from cardhall_games.moves import Seat, take_from
from cardhall_games.texts import spelled, who
from cardhall_games.views import zone_id
from cardhall_sevens import texts

ROW = "row"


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


def row_number(suit: Suit) -> int:
    return suit + 1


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
    return Step(state, deal_events(1, dealer, state.hands))


def play(state: State, seat: Seat, some: Cards) -> Step[State]:
    left = take_from(state.hands[seat], some)
    if len(some) != 1 or not _fits(some[0], state.laid):
        raise IllegalMove(Reason.DOES_NOT_FIT, texts.DOES_NOT_FIT)
    hands = (*state.hands[:seat], left, *state.hands[seat + 1 :])
    state = replace(state, hands=hands, laid=in_order(state.laid + some))
    to_row = Movement(hand_of(seat), zone_id(ROW, number=row_number(some[0].suit)), some)
    text = texts.PLAYS(player=who(seat), cards=spelled(some))
    played = Event("played", text, seat, some, movements=(to_row,))
    if left:
        return Step(_next_turn(state), (played,))
    ended = Event(DEAL_ENDED, texts.IS_OUT(player=who(seat)), seat, end_state=state)
    return Step(state, (played, *(_score(state, each) for each in range(len(hands))), ended))


def pass_turn(state: State, seat: Seat) -> Step[State]:
    if fitting := playable(state, seat):
        raise IllegalMove(Reason.MUST_PLAY, texts.MUST_PLAY(card=spelled(fitting[0])))
    return Step(_next_turn(state), (Event("passed", texts.PASSES(player=who(seat)), seat),))


def _next_turn(state: State) -> State:
    return replace(state, turn=(state.turn + 1) % len(state.hands))


def _score(state: State, seat: Seat) -> Event:
    hand, total = state.hands[seat], totals(state)[seat]
    left = (CardSet(texts.CARDS_LEFT, hand, total),) if hand else ()
    return Event(SCORED, texts.SCORES(player=who(seat), points=total), seat, hand, total, sets=left)
