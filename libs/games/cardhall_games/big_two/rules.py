"""Tricks: what may be played, and whose turn comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardhall_games.big_two import texts
from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.big_two.dealing import end_deal
from cardhall_games.big_two.plays import all_plays, plays_beating
from cardhall_games.big_two.ranking import RUNS, Kind
from cardhall_games.big_two.state import HouseRules, State
from cardhall_games.big_two.vocabulary import LEADS, PASSED, PLAYED, TABLE, Reason
from cardhall_games.cards import Card, Cards
from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event, who
from cardhall_games.game import Step
from cardhall_games.movements import ASIDE, Movement, hand_of
from cardhall_games.moves import Seat, take_from
from cardhall_games.texts import spelled
from cardhall_text.text import Text


def play_cards(state: State, seat: Seat, some: Cards, chance: Chance) -> Step[State]:
    left = take_from(state.hands[seat], some)
    table = state.to_beat
    play = _follow(table, some, state.house) if table else _lead(state, seat, some)
    guard = state.guard(seat)
    if guard is not None and not _respects(guard, play):
        raise IllegalMove(Reason.MUST_GUARD, texts.MUST_PLAY_HIGHEST(card=spelled(guard)))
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
        text = texts.MUST_LEAD if state.house.triples else texts.MUST_LEAD_NO_TRIPLES
        raise IllegalMove(Reason.MUST_LEAD, text)
    if (guard := state.forced_guard(seat)) is not None:
        raise IllegalMove(Reason.MUST_GUARD, texts.MAY_NOT_PASS(card=spelled(guard)))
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
    hand, ranking, table = state.hands[seat], state.house.ranking, state.to_beat
    plays = plays_beating(hand, table, ranking) if table else all_plays(hand, ranking)
    if (owed := state.card_owed(seat)) is not None:
        return (play for play in plays if owed in play.cards)
    if (guard := state.guard(seat)) is not None:
        return (play for play in plays if _respects(guard, play))
    return plays


def _respects(guard: Card, play: Play) -> bool:
    return len(play.cards) > 1 or play.cards[0] is guard


def _lead(state: State, seat: Seat, some: Cards) -> Play:
    play = _combination(some, state.house)
    owed = state.card_owed(seat)
    if owed is not None and owed not in some:
        raise IllegalMove(Reason.MUST_OPEN_WITH_LOWEST, texts.MUST_OPEN(card=spelled(owed)))
    return play


def _follow(table: Play, some: Cards, house: HouseRules) -> Play:
    play = identify(some, house.ranking)
    if len(some) != len(table.cards) and not (play and play.is_bomb):
        text = texts.WRONG_SIZE_OR_BOMB if house.bombs and not table.is_bomb else texts.WRONG_SIZE
        raise IllegalMove(Reason.WRONG_SIZE, text(kind=table.kind.words, count=len(table.cards)))
    play = play or _combination(some, house)
    if house.same_kind and play.kind is not table.kind and not play.is_bomb:
        text = texts.WRONG_KIND(kind=play.kind.words, table_kind=table.kind.words)
        raise IllegalMove(Reason.WRONG_KIND, text)
    if not play.beats(table):
        text = texts.TOO_LOW(
            cards=spelled(play.cards),
            name=play.name,
            table=spelled(table.cards),
            table_name=table.name,
        )
        raise IllegalMove(Reason.TOO_LOW, text)
    return play


def _combination(some: Cards, house: HouseRules) -> Play:
    if play := identify(some, house.ranking):
        return play
    text = _why_no_play(some, house)(cards=spelled(house.ranking.in_order(some)))
    raise IllegalMove(Reason.NO_COMBINATION, text)


def _why_no_play(some: Cards, house: HouseRules) -> Text:
    if len(some) == 5 and any({card.rank for card in some} == {*run.ranks} for run in RUNS["wrap"]):
        return texts.NO_RUN_HERE
    if len(some) == 5 and Kind.FLUSH not in house.ranking.kinds:
        return texts.NO_FIVE_WITHOUT_FLUSHES
    if len(some) not in (2, 5) and not house.triples:
        return texts.NO_PLAY_WITHOUT_TRIPLES
    return texts.NO_PLAY_OF_SIZE.get(len(some), texts.NO_PLAY)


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
