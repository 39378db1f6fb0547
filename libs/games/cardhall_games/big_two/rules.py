"""Tricks: what may be played, and whose turn comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardhall_games.big_two.combinations import Play, identify, in_order
from cardhall_games.big_two.dealing import end_deal
from cardhall_games.big_two.plays import all_plays, plays_beating
from cardhall_games.big_two.state import State
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED, Reason
from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event, who
from cardhall_games.game import Step
from cardhall_games.moves import Seat, take_from


def play_cards(state: State, seat: Seat, some: Cards, chance: Chance) -> Step[State]:
    left = take_from(state.hands[seat], some)
    table = state.to_beat
    play = _follow(table, some) if table else _lead(state, seat, some)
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
    named = f" ({play.name})" if len(some) > 1 else ""
    text = f"{who(seat)} plays {spell(play.cards)}{named}."
    played = Event(PLAYED, text, seat, play.cards, len(left))
    return Step(state, (played,)) if left else end_deal(state, played, seat, chance)


def pass_turn(state: State, seat: Seat) -> Step[State]:
    if not state.table:
        raise IllegalMove(Reason.MUST_LEAD, "you lead, and may not pass: play 1, 2, 3 or 5 cards")
    passes = Event(PASSED, f"{who(seat)} passes.", seat)
    passed = tuple(sorted((*state.passed, seat)))
    turn = _next_to_act(seat, passed, state.seats)
    if turn != state.played_by:
        return Step(replace(state, turn=turn, passed=passed), (passes,))
    spent = state.spent + state.table
    cleared = replace(state, turn=turn, table=(), played_by=None, passed=(), spent=spent)
    leads = Event(LEADS, f"All the others have passed, so {who(turn)} leads.", turn)
    return Step(cleared, (passes, leads))


def legal_plays(state: State, seat: Seat) -> Iterator[Play]:
    """The smallest first, and within a size the weakest first."""
    hand = state.hands[seat]
    if table := state.to_beat:
        return plays_beating(hand, table)
    owed = state.card_owed(seat)
    return (play for play in all_plays(hand) if owed is None or owed in play.cards)


def count_of_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _lead(state: State, seat: Seat, some: Cards) -> Play:
    play = _combination(some)
    owed = state.card_owed(seat)
    if owed is not None and owed not in some:
        raise IllegalMove(
            Reason.MUST_OPEN_WITH_LOWEST,
            f"the first play must hold the lowest card dealt: play {owed}, alone or with others",
        )
    return play


def _follow(table: Play, some: Cards) -> Play:
    if len(some) != len(table.cards):
        raise IllegalMove(
            Reason.WRONG_SIZE,
            f"a {table.kind.words} is on the table: "
            f"play {count_of_cards(len(table.cards))} or pass",
        )
    play = _combination(some)
    if not play.beats(table):
        raise IllegalMove(
            Reason.TOO_LOW,
            f"{spell(play.cards)} ({play.name}) does not beat "
            f"{spell(table.cards)} ({table.name}): play higher or pass",
        )
    return play


def _combination(some: Cards) -> Play:
    if play := identify(some):
        return play
    advice = {
        2: "two cards must be of one rank",
        3: "three cards must be of one rank",
        5: "five cards must be a run, a flush, a full house, or four of a kind and any other",
    }.get(len(some), "play 1, 2, 3 or 5 cards")
    raise IllegalMove(Reason.NO_COMBINATION, f"{spell(in_order(some))} is no play: {advice}")


def _next_to_act(seat: Seat, passed: tuple[Seat, ...], seats: int) -> Seat:
    seat = (seat + 1) % seats
    while seat in passed:
        seat = (seat + 1) % seats
    return seat
