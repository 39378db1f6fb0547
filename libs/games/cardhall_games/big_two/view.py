"""What the table shows, and what a player is asked."""

from functools import lru_cache

from cardhall_games.big_two.plays import can_beat, largest_size
from cardhall_games.big_two.rules import count_of_cards
from cardhall_games.big_two.state import State
from cardhall_games.big_two.vocabulary import (
    DEALS,
    FOLLOWING,
    LEADING,
    OVER,
    PASS,
    PASSED,
    PLAY,
    TABLE,
)
from cardhall_games.cards import spell
from cardhall_games.moves import Choice, Prompt, Seat
from cardhall_games.views import HAND, TOTAL, Area, Counter, View, Zone

_PASS = Choice(PASS, "pass")


def public_view(state: State) -> View:
    seats = [
        _seat_area(len(hand), state.totals[seat], seat in state.passed)
        for seat, hand in enumerate(state.hands)
    ]
    phase = OVER if state.turn is None else FOLLOWING if state.table else LEADING
    return View(state.deal, state.dealer, phase, _middle(state), tuple(seats))


def private_view(state: State, seat: Seat) -> Area:
    return Area((Zone(HAND, "Hand", state.hands[seat]),))


def prompt(state: State, seat: Seat) -> Prompt:
    hand = state.hands[seat]
    if table := state.to_beat:
        size, shown = len(table.cards), spell(table.cards)
        if not can_beat(hand, table):
            return Prompt(f"You can't beat {shown}: pass.", (_PASS,))
        text = f"Beat {shown} with {count_of_cards(size)}, or pass."
        return Prompt(text, (Choice(PLAY, "play", size, size), _PASS))
    owed = state.card_owed(seat)
    text = "Lead a single, a pair, a triple or a five-card play"
    text += "." if owed is None else f" that holds {owed}."
    return Prompt(text, (Choice(PLAY, "play", 1, largest_size(hand, owed)),))


def _middle(state: State) -> Area:
    deals = state.house.deals
    counters = (Counter(DEALS, "Deals in the match", deals),) if deals > 1 else ()
    if table := state.to_beat:
        label = "Last play" if state.turn is None else "To beat"
        return Area((Zone(TABLE, label, table.cards, seat=state.played_by),), counters, table.name)
    return Area((), counters)


@lru_cache(maxsize=1024)
def _seat_area(held: int, total: int, passed: bool) -> Area:
    status = PASSED if passed else "last card" if held == 1 else ""
    return Area((Zone(HAND, "Hand", hidden=held),), (Counter(TOTAL, "Points", total),), status)
