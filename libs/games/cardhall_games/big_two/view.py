"""What the table shows, and what a player is asked."""

from functools import lru_cache

from cardhall_games import texts as common
from cardhall_games.big_two import texts
from cardhall_games.big_two.plays import can_beat, largest_size
from cardhall_games.big_two.state import State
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
from cardhall_games.cards import Cards
from cardhall_games.moves import Choice, Prompt, Seat
from cardhall_games.views import HAND, TOTAL, Area, Counter, HandOrder, Role, View, Zone, by_suit

_PASS = Choice(PASS, common.PASS)


def public_view(state: State) -> View:
    seats = [
        _seat_area(len(hand), state.totals[seat], seat in state.passed)
        for seat, hand in enumerate(state.hands)
    ]
    phase = OVER if state.turn is None else FOLLOWING if state.table else LEADING
    return View(state.deal, state.dealer, phase, _middle(state), tuple(seats))


def private_view(state: State, seat: Seat) -> Area:
    return Area((Zone(HAND, common.HAND, state.hands[seat]),))


def hand_orders(hand: Cards) -> tuple[HandOrder, ...]:
    return HandOrder("rank", common.BY_RANK, (hand,)), by_suit(hand)


def prompt(state: State, seat: Seat) -> Prompt:
    hand = state.hands[seat]
    if table := state.to_beat:
        size, shown = len(table.cards), common.spelled(table.cards)
        if not can_beat(hand, table):
            return Prompt(texts.CANNOT_BEAT(cards=shown), (_PASS,))
        play = Choice(PLAY, texts.PLAY, size, size)
        return Prompt(texts.BEAT(cards=shown, count=size), (play, _PASS))
    owed = state.card_owed(seat)
    text = texts.LEAD if owed is None else texts.LEAD_WITH(card=common.spelled(owed))
    return Prompt(text, (Choice(PLAY, texts.PLAY, 1, largest_size(hand, owed)),))


def _middle(state: State) -> Area:
    deals = state.house.deals
    counters = (Counter(DEALS, common.DEALS, deals),) if deals > 1 else ()
    if not (table := state.to_beat):
        return Area((), counters)
    label = texts.LAST_PLAY if state.turn is None else texts.TO_BEAT
    trick = Zone(
        TABLE, label, table.cards, seat=state.played_by, role=Role.TRICK, combination=table.kind.id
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
