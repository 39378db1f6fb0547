"""A second copy of the rules, for training to compile. It plays one round, from made-up standings.

Nobody buys, but now and then the hands are larger, as if they had. A test replays its rounds under
the real rules.
"""

import numpy as np

from cardhall_bots.learning.network import Floats, Ints
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_bots.rummy.rules import Rules, Table
from cardhall_bots.rummy.standing import winning_chance
from cardhall_bots.woodward.learned import features, options, sight
from cardhall_bots.woodward.learned.hands import (
    EVERY_CARD,
    NO_CARD,
    WILD_CARDS,
    Board,
    Hand,
    minus,
    naturals,
    one_fewer,
    plus,
    points,
)
from cardhall_bots.woodward.learned.options import MARGIN
from cardhall_bots.woodward.learned.sight import Rival, Sight
from cardhall_games.woodward.melds import TWO_PACKS
from cardhall_games.woodward.state import HAND_SIZE

_PACK = np.array(TWO_PACKS, np.int64)
_NATURALS = EVERY_CARD ^ WILD_CARDS
_WILDS = 2 * WILD_CARDS.bit_count()
MOST_SEATS = 8
_SEATS = np.array([2] * 12 + [3] * 9 + [4] * 9 + [5, 6, 8])
_ROUNDS = np.array([1, 2, 3, 4, 5, 5])  # the last counts most
_MOST_TURNS = 150  # a round that is still going has stalled
# One player may always hold melds back. This share of the rest meld at once, as most people do.
_HASTY = 0.85

_NUMBERS = "seats mover round_number turns in_stock in_pile"
_BY_SEAT = "is_down is_hasty totals let_go last_discard could_add"
TABLE = np.dtype(
    [
        *((name, np.int64) for name in _NUMBERS.split()),
        *((name, np.int64, MOST_SEATS) for name in _BY_SEAT.split()),
        *((name, np.int64, (MOST_SEATS, 3)) for name in ("hands", "shown")),
        *((name, np.int64, len(_PACK)) for name in ("stock", "pile", "restock_order")),  # top last
        ("board", np.int64, 3),
        ("unplayed", np.int64, 3),  # the cards in the stock and the hands
        ("offered", np.int64, (MOST_OPTIONS, 8)),
        ("has_drawn", np.bool_),
        ("is_over", np.bool_),
    ],
    align=True,
)


def _hand(stored: Ints) -> Hand:
    return Hand(stored[0], stored[1], stored[2])


def _store(stored: Ints, three: tuple[int, int, int]) -> None:
    stored[0], stored[1], stored[2] = three


def deal(table: Table, rng: np.random.Generator) -> None:
    table.seats = _SEATS[int(rng.random() * len(_SEATS))]
    table.round_number = _ROUNDS[int(rng.random() * len(_ROUNDS))]
    for _ in range(table.round_number - 1):
        winner = int(rng.random() * table.seats)
        for seat in range(table.seats):
            table.totals[seat] += 0 if seat == winner else 1 + int(15 * rng.random() ** 2.3)
    for cards in (table.stock, table.restock_order):
        for place in range(len(_PACK)):
            other = int(rng.random() * (place + 1))
            cards[place] = cards[other]
            cards[other] = _PACK[place]
    table.in_stock, has_bought = len(_PACK) - 1, table.seats <= 4 and rng.random() < 0.05
    table.pile[0], table.in_pile = table.stock[-1], 1
    _store(table.unplayed, minus(Hand(_NATURALS, _NATURALS, _WILDS), table.pile[0]))
    patient = int(rng.random() * table.seats)
    for seat in range(table.seats):
        table.is_hasty[seat] = seat != patient and rng.random() < _HASTY
        for _ in range(HAND_SIZE + has_bought * int(4 * rng.random())):
            _draw(table, seat)


def offer(table: Table, rows: Floats) -> int:
    top = NO_CARD if table.has_drawn else table.pile[table.in_pile - 1]
    listed = options.options(sight_of(table), top, rows)
    for place, option in enumerate(listed):
        offered = table.offered[place]
        _store(offered, option.hand)
        _store(offered[3:], option.board)
        offered[6], offered[7] = option.is_down, option.discard
    return len(listed)


def sight_of(table: Table) -> Sight:
    seat, board = table.mover, Board(table.board[0], table.board[1], table.board[2])
    unseen, rivals = _hand(table.unplayed), []
    unseen = _less(unseen, _hand(table.hands[seat]))
    for step in range(1, table.seats):
        other = (seat + step) % table.seats
        hand, shown = _hand(table.hands[other]), _hand(table.shown[other])
        unseen = _less(unseen, shown)
        rival = Rival(
            naturals(hand) + hand.wilds,
            bool(table.is_down[other]),
            shown,
            table.let_go[other],
            table.last_discard[other],
            table.could_add[other],
            table.totals[other] - table.totals[seat],
        )
        rivals.append(rival)
    hand = _hand(table.hands[seat])
    return Sight(
        table.round_number,
        table.turns,
        hand,
        bool(table.is_down[seat]),
        board,
        unseen,
        rivals,
        bool(table.is_hasty[seat]),
    )


def _less(hand: Hand, some: Hand) -> Hand:
    once, twice, _ = one_fewer(one_fewer(hand, some.once), some.twice)
    return Hand(once, twice, max(hand.wilds - some.wilds, 0))


def play(table: Table, choice: int) -> None:
    seat, option, top = table.mover, table.offered[choice], table.pile[table.in_pile - 1]
    hand, shown, kept = _hand(table.hands[seat]), _hand(table.shown[seat]), _hand(option)
    discard, unplayed = option[7], _hand(table.unplayed)
    if not table.has_drawn and not choice:
        table.let_go[seat] |= 1 << top & _NATURALS
        table.has_drawn = True
        _draw(table, seat)
        return
    if not table.has_drawn:
        hand, shown, unplayed = plus(hand, top), plus(shown, top), plus(unplayed, top)
        table.in_pile -= 1
    gone = _less(hand, kept)
    _store(table.hands[seat], kept)
    _store(table.shown[seat], _less(shown, gone))
    _store(table.unplayed, _less(unplayed, gone))
    _store(table.board, (option[3], option[4], option[5]))
    table.is_down[seat] = option[6]
    table.turns += 1
    table.is_over = (not kept.once and not kept.wilds) or table.turns == _MOST_TURNS
    if not table.is_over:
        table.pile[table.in_pile] = discard
        table.in_pile += 1
        table.last_discard[seat] = 1 << discard & _NATURALS
        table.let_go[seat] |= table.last_discard[seat]
        table.could_add[seat] = option[3] | option[4] | option[5]
        table.mover, table.has_drawn = (seat + 1) % table.seats, False


def _draw(table: Table, seat: int) -> None:
    if not table.in_stock:
        buried, unplayed = list(table.pile[: table.in_pile - 1]), _hand(table.unplayed)
        for card in table.restock_order:
            if card in buried:
                buried.remove(card)
                table.stock[table.in_stock], unplayed = card, plus(unplayed, card)
                table.in_stock += 1
        table.pile[0], table.in_pile = table.pile[table.in_pile - 1], 1
        _store(table.unplayed, unplayed)
    if table.in_stock:
        table.in_stock -= 1
        _store(table.hands[seat], plus(_hand(table.hands[seat]), table.stock[table.in_stock]))
    else:
        table.is_over = True


def outcome(table: Table, seat: int) -> tuple[float, ...]:
    scores = [points(_hand(table.hands[each])) for each in range(table.seats)]
    totals = [table.totals[each] + scores[each] for each in range(table.seats)]
    leads = [totals[each] - totals[seat] for each in range(table.seats) if each != seat]
    margin = (sum(scores) - scores[seat]) / len(leads) - scores[seat]
    share = min(max((1 + margin / MARGIN) / 2, 0.0), 1.0)
    spread = sight.spread(table.round_number, len(leads))
    return winning_chance(leads, spread), share, 1.0 * (not scores[seat])


RULES = Rules(TABLE, MOST_SEATS, features.FEATURES, options.PREFERENCES, deal, offer, play, outcome)
