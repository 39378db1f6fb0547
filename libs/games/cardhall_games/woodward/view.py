"""What the table shows to everyone, and what each seat sees of its own."""

from functools import cache, lru_cache

from cardhall_games import texts as common
from cardhall_games.cards import Cards, Rank, without
from cardhall_games.moves import Seat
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
from cardhall_games.woodward import texts, vocabulary
from cardhall_games.woodward.contracts import CONTRACTS, Contract, cards_missing, nearest_melds
from cardhall_games.woodward.greedy import NOTHING_OWED
from cardhall_games.woodward.melds import RUN_SIZE, SET_SIZE, WILDS, Meld, points, wilds_last
from cardhall_games.woodward.state import LAST_ROUND, TURN_LIMIT, State

_FEW_TURNS = 40


def public_view(state: State) -> View:
    down = {meld.owner for meld in state.melds}
    seats = tuple(
        _seat_area(len(player.hand), player.total, player.cents, seat in down)
        for seat, player in enumerate(state.players)
    )
    return View(state.round, state.dealer, state.phase.value, _middle(state), seats)


@lru_cache(maxsize=1024)
def _seat_area(cards_held: int, total: int, cents: int, is_down: bool) -> Area:
    zones = (Zone(HAND, common.HAND, hidden=cards_held, role=Role.HAND),)
    counters = (Counter(TOTAL, common.POINTS, total), Counter(vocabulary.CENTS, texts.CENTS, cents))
    if is_down:
        return Area(zones, counters, texts.LAID_DOWN, vocabulary.LAID_DOWN)
    return Area(zones, counters)


def _middle(state: State) -> Area:
    zones = []
    if state.stock:
        zones.append(Zone(vocabulary.STOCK, common.STOCK, hidden=len(state.stock), role=Role.STOCK))
    if state.pile:
        top, covered = state.pile[-1:], len(state.pile) - 1
        zones.append(Zone(vocabulary.PILE, texts.PILE, top, covered, role=Role.PILE))
    zones += [_meld_zone(meld, number) for number, meld in enumerate(state.melds, 1)]
    counters = [
        Counter(name, label, cents)
        for name, label, cents in (
            (vocabulary.ROUND_POT, texts.ROUND_POT, state.round_pot),
            (vocabulary.MAIN_POT, texts.MAIN_POT, state.main_pot),
        )
        if cents
    ]
    if 0 < TURN_LIMIT - state.turns <= _FEW_TURNS:
        counters.append(Counter(vocabulary.TURNS_LEFT, texts.TURNS_LEFT, TURN_LIMIT - state.turns))
    status, facts = _about_round(state.round)
    return Area(tuple(zones), tuple(counters), status, vocabulary.CONTRACT, facts)


@cache
def _about_round(number: int) -> tuple[str, tuple[tuple[str, int], ...]]:
    contract = CONTRACTS[number]
    facts = (
        (vocabulary.SETS, contract.sets),
        (vocabulary.RUNS, contract.runs),
        (vocabulary.CARDS_IN_SET, SET_SIZE),
        (vocabulary.CARDS_IN_RUN, RUN_SIZE),
        (vocabulary.ROUNDS, LAST_ROUND),
        (vocabulary.WILD_RANK, int(Rank.TWO)),
    )
    return texts.ROUND_STATUS(round=number, rounds=LAST_ROUND, contract=contract.name), facts


@lru_cache(maxsize=2048)
def _meld_zone(meld: Meld, number: int) -> Zone:
    return Zone(
        meld.kind,
        _meld_label(meld),
        meld.cards,
        seat=meld.owner,
        target=number,
        role=Role.MELD,
        combination=meld.kind,
        stands_for=meld.stands_for,
    )


def _meld_label(meld: Meld) -> str:
    if not meld.is_run:
        return texts.SET_OF(ranks=common.RANK_PLURAL[Rank(meld.rank)])
    wilds = tuple(
        texts.STANDS_FOR(wild=spelled(card), card=spelled(place))
        for card, place in zip(meld.cards, meld.places, strict=True)
        if card is not place
    )
    return texts.RUN_WITH(wilds=wilds) if wilds else texts.RUN


def private_view(state: State, seat: Seat) -> Area:
    player = state.players[seat]
    return _hand_area(player.hand, player.fresh, state.owed(seat))


@lru_cache(maxsize=4096)
def _hand_area(hand: Cards, fresh: Cards, owed: Contract) -> Area:
    zones = [Zone(HAND, common.YOUR_HAND, _in_order(hand, owed), role=Role.HAND)]
    if fresh:
        zones.append(Zone(NEW, common.NEW, fresh, role=Role.MARK))
    counters = [Counter(vocabulary.HAND_POINTS, texts.HAND_POINTS, points(hand))]
    if missing := cards_missing(hand, owed):
        counters.append(Counter(vocabulary.MISSING, texts.CARDS_SHORT, missing))
    if missing or owed == NOTHING_OWED:
        return Area(tuple(zones), tuple(counters))
    return Area(tuple(zones), tuple(counters), texts.HOLDS_CONTRACT, vocabulary.HOLDS_CONTRACT)


def _in_order(hand: Cards, owed: Contract) -> Cards:
    """By suit when only runs are wanted, and otherwise by rank. Wilds come last."""
    if owed.is_all_runs:
        return tuple(sorted(hand, key=lambda card: (card in WILDS, card.suit, card)))
    return wilds_last(hand)


def hand_orders(state: State, seat: Seat) -> tuple[HandOrder, ...]:
    """Once the seat is down, the order by meld sets apart the cards that it could add."""
    hand, owed = state.players[seat].hand, state.owed(seat)
    if owed != NOTHING_OWED:
        return _orders(hand, owed, _begun_melds(hand, owed))
    fitting = frozenset().union(*(meld.takes() for meld in state.melds))
    return _orders(hand, owed, (wilds_last(card for card in hand if card in fitting),))


@lru_cache(maxsize=1024)
def _begun_melds(hand: Cards, owed: Contract) -> tuple[Cards, ...]:
    return tuple(meld for meld in nearest_melds(hand, owed) if len(meld) > 1)


def _orders(hand: Cards, owed: Contract, wanted: tuple[Cards, ...]) -> tuple[HandOrder, ...]:
    wilds = tuple(card for card in hand if card in WILDS)
    spare = without(_in_order(hand, owed), sum(wanted, ()))
    rank = _order("rank", common.BY_RANK, wilds_last(hand))
    suit = _order("suit", common.BY_SUIT, *by_suit(without(hand, wilds)).groups, wilds)
    meld = _order("meld", common.BY_MELD, *wanted, spare)
    return (suit, rank, meld) if owed.is_all_runs else (rank, suit, meld)


def _order(name: str, label: str, *groups: Cards) -> HandOrder:
    return HandOrder(name, label, tuple(filter(None, groups)))
