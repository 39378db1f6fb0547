"""What the table shows, and what a player is asked."""

from functools import lru_cache

from cardhall_games import texts as common
from cardhall_games.cards import Cards, without
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.ramchi import texts
from cardhall_games.ramchi.arrangements import MOST_COMBINATIONS, Arrangement, greedy
from cardhall_games.ramchi.combinations import combinations_in, identify
from cardhall_games.ramchi.rules import in_showing_order
from cardhall_games.ramchi.state import SEATS, SWAP_CARD, Phase, State
from cardhall_games.ramchi.vocabulary import (
    ARRANGE,
    COMBINATION,
    DEALS,
    PASS,
    SWAP,
    TAKEN,
    UPCARD,
    WAITING,
)
from cardhall_games.texts import spelled
from cardhall_games.views import (
    HAND,
    NEW,
    TOTAL,
    Area,
    Counter,
    HandOrder,
    Role,
    View,
    Zone,
    by_suit,
)

# Any 17 cards can make five combinations, though not every first choice leads there.
_ARRANGE = Choice(
    ARRANGE,
    texts.ARRANGE,
    min_cards=3,
    max_cards=3 * MOST_COMBINATIONS,
    group_sizes=(3,) * MOST_COMBINATIONS,
    up_to=True,
    group_labels=tuple(texts.ROUND_PAYS(round=n, chips=n) for n in range(1, MOST_COMBINATIONS + 1)),
)
_MAKE_THREES = Prompt(texts.MAKE_THREES, (_ARRANGE,), sealed=True)
_ONLY_PASS = Prompt(
    texts.ONLY_PASS(card=spelled(SWAP_CARD)), (Choice(PASS, common.PASS),), sealed=True
)


def public_view(state: State) -> View:
    middle = Area(
        (Zone(UPCARD, texts.FACE_UP, (state.upcard,), role=Role.SPREAD),),
        (Counter(DEALS, common.DEALS, state.house.deals),),
    )
    seats = tuple(_seat_area(state, seat) for seat in range(SEATS))
    return View(state.deal, state.dealer, state.phase.value, middle, seats)


def private_view(state: State, seat: Seat) -> Area:
    hand = Zone(HAND, common.HAND, state.hands[seat], role=Role.HAND)
    zones = (hand, *_taken(state, seat, NEW, common.NEW))
    answer = state.answers[seat]
    if answer is None:
        return Area(zones)
    # These cards are still in the hand, so their zones need other ids than they have once shown.
    made = _combinations(answer.arrangement, Role.MARK, numbered_after=MOST_COMBINATIONS)
    return Area(zones + made, status=texts.WAITING, status_id=WAITING)


def hand_orders(hand: Cards) -> tuple[HandOrder, ...]:
    made = greedy(combinations_in(hand))
    by_meld = tuple(filter(None, (*made, without(hand, sum(made, ())))))
    return (
        HandOrder("rank", common.BY_RANK, (hand,)),
        by_suit(hand),
        HandOrder("meld", common.BY_MELD, by_meld),
    )


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.ARRANGING:
        return _MAKE_THREES
    if SWAP_CARD not in state.hands[seat]:
        return _ONLY_PASS
    card, upcard = spelled(SWAP_CARD), spelled(state.upcard)
    choices = (Choice(SWAP, texts.SWAP(upcard=upcard)), Choice(PASS, texts.KEEP(card=card)))
    return Prompt(texts.SWAP_OR_KEEP(card=card, upcard=upcard), choices, sealed=True)


def describe(state: State, move: Move) -> str:
    if move.verb == PASS:
        return common.PASS
    if move.verb == SWAP:
        return texts.WOULD_SWAP(card=spelled(SWAP_CARD), upcard=spelled(state.upcard))
    names = tuple(made.name for made in in_showing_order(move.groups))
    return (texts.WOULD_STOP if move.modifier else texts.WOULD_ARRANGE)(names=names)


def _seat_area(state: State, seat: Seat) -> Area:
    zones = (
        Zone(HAND, common.HAND, hidden=len(state.hands[seat]), role=Role.HAND),
        *_taken(state, seat, TAKEN, texts.TOOK),
        *_combinations(state.shown[seat], Role.MELD),
    )
    return Area(zones, (Counter(TOTAL, common.CHIPS, state.chips[seat]),))


def _taken(state: State, seat: Seat, name: str, label: str) -> tuple[Zone, ...]:
    if state.taken is not None and state.taken in state.hands[seat]:
        return (Zone(name, label, (state.taken,), role=Role.MARK),)
    return ()


@lru_cache(maxsize=256)
def _combinations(
    arrangement: Arrangement, role: Role, numbered_after: int = 0
) -> tuple[Zone, ...]:
    return tuple(
        Zone(
            COMBINATION,
            texts.ROUND(round=number),
            made.cards,
            role=role,
            number=numbered_after + number,
            combination=made.kind.id,
        )
        for number, made in enumerate(filter(None, map(identify, arrangement)), 1)
    )
