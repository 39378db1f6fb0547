"""Tricks: what may be played, and whose turn comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardhall_games.big_two import texts
from cardhall_games.big_two.combinations import Play, identify, in_order
from cardhall_games.big_two.dealing import end_deal
from cardhall_games.big_two.plays import all_plays, plays_beating
from cardhall_games.big_two.state import State
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED, TABLE, Reason
from cardhall_games.cards import Cards
from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event, who
from cardhall_games.game import Step
from cardhall_games.movements import ASIDE, Movement, hand_of
from cardhall_games.moves import Seat, take_from
from cardhall_games.texts import spelled


def play_cards(state: State, seat: Seat, some: Cards, chance: Chance) -> Step[State]:
    left = take_from(state.hands[seat], some)
    table = state.to_beat
    play = _follow(table, some) if table else _lead(state, seat, some)
    played = _played(seat, play, len(left), covered=state.table)
    passed = state.passed if state.house.pass_locks_out else ()
    state = replace(
        state,
        hands=(*state.hands[:seat], left, *state.hands[seat + 1 :]),
        turn=_next_to_act(seat, passed, state.seats),
        table=play.cards,
        played_by=seat,
        passed=passed,
        spent=state.spent + state.table,
    )
    return Step(state, (played,)) if left else end_deal(state, played, seat, chance)


def pass_turn(state: State, seat: Seat) -> Step[State]:
    if not state.table:
        raise IllegalMove(Reason.MUST_LEAD, texts.MUST_LEAD)
    passes = Event(PASSED, texts.PASSES(player=who(seat)), seat)
    passed = tuple(sorted((*state.passed, seat)))
    turn = _next_to_act(seat, passed, state.seats)
    if turn != state.played_by:
        return Step(replace(state, turn=turn, passed=passed), (passes,))
    spent = state.spent + state.table
    cleared = replace(state, turn=turn, table=(), played_by=None, passed=(), spent=spent)
    leads = Event(LEADS, texts.LEADS(player=who(turn)), turn, movements=_cleared(state.table))
    return Step(cleared, (passes, leads))


def legal_plays(state: State, seat: Seat) -> Iterator[Play]:
    """The smallest first, and within a size the weakest first."""
    hand = state.hands[seat]
    if table := state.to_beat:
        return plays_beating(hand, table)
    owed = state.card_owed(seat)
    return (play for play in all_plays(hand) if owed is None or owed in play.cards)


def _lead(state: State, seat: Seat, some: Cards) -> Play:
    play = _combination(some)
    owed = state.card_owed(seat)
    if owed is not None and owed not in some:
        raise IllegalMove(Reason.MUST_OPEN_WITH_LOWEST, texts.MUST_OPEN(card=spelled(owed)))
    return play


def _follow(table: Play, some: Cards) -> Play:
    if len(some) != len(table.cards):
        text = texts.WRONG_SIZE(kind=table.kind.words, count=len(table.cards))
        raise IllegalMove(Reason.WRONG_SIZE, text)
    play = _combination(some)
    if not play.beats(table):
        text = texts.TOO_LOW(
            cards=spelled(play.cards),
            name=play.name,
            table=spelled(table.cards),
            table_name=table.name,
        )
        raise IllegalMove(Reason.TOO_LOW, text)
    return play


def _combination(some: Cards) -> Play:
    if play := identify(some):
        return play
    text = texts.NO_PLAY_OF_SIZE.get(len(some), texts.NO_PLAY)
    raise IllegalMove(Reason.NO_COMBINATION, text(cards=spelled(in_order(some))))


def _played(seat: Seat, play: Play, left: int, covered: Cards) -> Event:
    player, cards = who(seat), spelled(play.cards)
    if len(play.cards) == 1:
        text = texts.PLAYS_SINGLE(player=player, cards=cards)
    else:
        text = texts.PLAYS(player=player, cards=cards, name=play.name)
    movements = (*_cleared(covered), Movement(hand_of(seat), TABLE, play.cards))
    return Event(PLAYED, text, seat, play.cards, left, movements=movements)


def _cleared(table: Cards) -> tuple[Movement, ...]:
    return (Movement(TABLE, ASIDE, table),) if table else ()


def _next_to_act(seat: Seat, passed: tuple[Seat, ...], seats: int) -> Seat:
    seat = (seat + 1) % seats
    while seat in passed:
        seat = (seat + 1) % seats
    return seat
