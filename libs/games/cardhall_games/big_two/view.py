"""What the table shows, and what a player is asked."""

from functools import lru_cache

from cardhall_games import texts as common
from cardhall_games.big_two import texts
from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.big_two.plays import can_beat, largest_size
from cardhall_games.big_two.state import HouseRules, State
from cardhall_games.big_two.vocabulary import (
    DEALS,
    FOLLOWING,
    LAST_CARD,
    LEADING,
    OVER,
    PASS,
    PASSED,
    PLAY,
    TABLE,
)
from cardhall_games.cards import Card, Cards
from cardhall_games.moves import Choice, Prompt, Seat
from cardhall_games.texts import spelled
from cardhall_games.views import HAND, TOTAL, Area, Counter, HandOrder, Role, View, Zone, by_suit

_PASS = Choice(PASS, common.PASS)


def public_view(state: State) -> View:
    seats = [
        _seat_area(len(hand), state.totals[seat], seat in state.passed)
        for seat, hand in enumerate(state.hands)
    ]
    phase = OVER if state.turn is None else FOLLOWING if state.table else LEADING
    middle = _middle(state.table, state.house, state.played_by, phase == OVER)
    return View(state.deal, state.dealer, phase, middle, tuple(seats))


def private_view(state: State, seat: Seat) -> Area:
    return _hand_area(state.hands[seat])


def hand_orders(state: State, seat: Seat) -> tuple[HandOrder, ...]:
    hand = state.hands[seat]
    return HandOrder("rank", common.BY_RANK, (hand,)), by_suit(hand, state.house.ranking.suits)


def prompt(state: State, seat: Seat) -> Prompt:
    table = state.to_beat
    return _prompt_to_follow(state, seat, table) if table else _prompt_to_lead(state, seat)


def _prompt_to_lead(state: State, seat: Seat) -> Prompt:
    owed, guard, triples = state.card_owed(seat), state.guard(seat), state.house.triples
    if owed is not None:
        text = (texts.LEAD_WITH if triples else texts.LEAD_WITH_NO_TRIPLES)(card=spelled(owed))
    elif guard is not None:
        text = texts.LEAD_GUARDING(card=spelled(guard))
    else:
        text = texts.LEAD if triples else texts.LEAD_NO_TRIPLES
    most = largest_size(state.hands[seat], state.house.ranking, owed)
    return Prompt(text, (Choice(PLAY, texts.PLAY, 1, most),))


def _prompt_to_follow(state: State, seat: Seat, table: Play) -> Prompt:
    hand, ranking = state.hands[seat], state.house.ranking
    kinds, can_bomb = table.beaten_by, False
    if ranking.bombs and not table.is_bomb:
        kinds = tuple(kind for kind in kinds if kind not in ranking.bombs)
        can_bomb = can_beat(hand, table, ranking.bombs, ranking)
    if can_beat(hand, table, kinds, ranking):
        return _prompt_to_beat(table, state.house.same_kind, can_bomb, state.forced_guard(seat))
    shown = spelled(table.cards)
    if can_bomb:
        return Prompt(texts.ONLY_BOMB(cards=shown), (Choice(PLAY, texts.PLAY, 5, 5), _PASS))
    return Prompt(texts.CANNOT_BEAT(cards=shown), (_PASS,))


@lru_cache(maxsize=512)
def _prompt_to_beat(table: Play, same_kind: bool, can_bomb: bool, guard: Card | None) -> Prompt:
    size, shown = len(table.cards), spelled(table.cards)
    play = Choice(PLAY, texts.PLAY, size, 5 if can_bomb else size)
    if guard is not None:
        text = texts.GUARD_OR_BOMB if can_bomb else texts.GUARD
        return Prompt(text(cards=shown, card=spelled(guard)), (play,))
    if table.is_bomb:
        text = texts.BEAT_BOMB(cards=shown)
    elif size == 5 and same_kind:
        text = texts.BEAT_KIND_OR_BOMB if can_bomb else texts.BEAT_KIND
        text = text(cards=shown, kind=table.kind.words)
    else:
        text = texts.BEAT_OR_BOMB if can_bomb and size < 5 else texts.BEAT
        text = text(cards=shown, count=size)
    return Prompt(text, (play, _PASS))


@lru_cache(maxsize=4096)
def _hand_area(hand: Cards) -> Area:
    return Area((Zone(HAND, common.HAND, hand),))


@lru_cache(maxsize=1024)
def _middle(on_table: Cards, house: HouseRules, played_by: Seat | None, is_over: bool) -> Area:
    deals = house.deals
    counters = (Counter(DEALS, common.DEALS, deals),) if deals > 1 else ()
    if not (table := identify(on_table, house.ranking)):
        return Area((), counters)
    label = texts.LAST_PLAY if is_over else texts.TO_BEAT
    trick = Zone(
        TABLE, label, table.cards, seat=played_by, role=Role.TRICK, combination=table.kind.id
    )
    return Area((trick,), counters, table.name)


@lru_cache(maxsize=1024)
def _seat_area(held: int, total: int, passed: bool) -> Area:
    zones = (Zone(HAND, common.HAND, hidden=held),)
    counters = (Counter(TOTAL, common.POINTS, total),)
    if passed:
        return Area(zones, counters, texts.HAS_PASSED, PASSED)
    if held == 1:
        return Area(zones, counters, texts.LAST_CARD, LAST_CARD)
    return Area(zones, counters)
