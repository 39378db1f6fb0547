"""A second copy of the rules, for training to compile. It plays one deal, from made-up standings.

A test replays its deals under the real rules.
"""

import numpy as np

from cardhall_bots.khanhoo.learned import features, options, prospects, sight
from cardhall_bots.khanhoo.learned.options import (
    BUMP,
    CONTEST,
    DISCARD,
    DRAW_OR_TAKE,
    MARGIN,
    MUST_TAKE,
    SHOW_OR_TAKE,
    Asked,
    bumps,
)
from cardhall_bots.khanhoo.learned.prospects import NO_CARD, copies, faces, one, size, unary
from cardhall_bots.khanhoo.learned.sight import Rival, Sight
from cardhall_bots.learning.network import Floats, Ints
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_bots.rummy.rules import Rules, Table
from cardhall_bots.rummy.standing import winning_chance
from cardhall_games.khanhoo.pack import FACES, PACK, Tally, tally
from cardhall_games.khanhoo.state import DISCARD_LIMIT, HAND_SIZE, OUT_BONUS, SEATS_WITHOUT_STOCK

_PACK = np.array([FACES.index(card) for card in PACK])
_EVERY_CARD = tally(PACK)
MOST_SEATS = 4
_SEATS = np.array([2, 2, 3, 3, 4])
_NOBODY = -1
_HASTY = 0.6  # the share of players who go out as soon as they can, as most people do

_NUMBERS = "seats mover question target discards top buried in_stock discarder claimant went_out"
_BY_SEAT = "hands known let_go restocked face_up face_up_points totals scores is_hasty"
TABLE = np.dtype(
    [
        *((name, np.int64) for name in _NUMBERS.split()),
        *((name, np.int64, MOST_SEATS) for name in _BY_SEAT.split()),
        ("stock", np.int64, len(PACK)),  # top last
        ("restock_order", np.int64, len(PACK)),
        ("offered", np.int64, (MOST_OPTIONS, 4)),
        ("claim", np.int64, 4),  # the claimant's option
        ("lists_all", np.bool_),
        ("is_over", np.bool_),
    ],
    align=True,
)


def deal(table: Table, rng: np.random.Generator) -> None:
    table.seats = _SEATS[int(rng.random() * len(_SEATS))]
    table.lists_all = rng.random() < 0.1  # a review needs the value of bad moves too
    table.target = 50 if rng.random() < 0.9 else 1 + int(500 * rng.random() ** 3)
    for _ in range(int(rng.random() * (1 + table.target / 9))):
        scores = [max(round(rng.normal(9.5, 4.5)), 0) for _ in range(MOST_SEATS)]
        if max([table.totals[seat] + scores[seat] for seat in range(table.seats)]) < table.target:
            for seat in range(table.seats):
                table.totals[seat] += scores[seat]
    for cards in (table.stock, table.restock_order):
        for place in range(len(_PACK)):
            other = int(rng.random() * (place + 1))
            cards[place] = cards[other]
            cards[other] = _PACK[place]
    table.in_stock, table.top, table.went_out = len(_PACK), NO_CARD, _NOBODY
    table.restocked[:] = _EVERY_CARD
    for seat in range(table.seats):
        table.is_hasty[seat] = rng.random() < _HASTY
    for dealt in range(table.seats * HAND_SIZE + 1):
        _draw(table, dealt % table.seats)


def offer(table: Table, rows: Floats) -> int:
    least = table.claim[1] if table.question == CONTEST else 0
    asked = Asked(table.question, NO_CARD, least)
    listed = options.options(sight_of(table), asked, table.lists_all, rows)
    for place, option in enumerate(listed):
        offered = table.offered[place]
        offered[0], offered[1], offered[2], offered[3] = option
    return len(listed)


def sight_of(table: Table) -> Sight:
    seat, top = table.mover, NO_CARD if table.question == DISCARD else table.top
    buried = table.buried + (one(table.top) if top != table.top else 0)
    unseen = _EVERY_CARD - table.hands[seat] - buried - (0 if top == NO_CARD else one(top))
    unseen -= table.face_up[seat]
    rivals = []
    for step in range(1, table.seats):
        other = (seat + step) % table.seats
        known, lead = table.known[other], table.totals[seat] - table.totals[other]
        held, face_up_points = size(table.hands[other]), table.face_up_points[other]
        rivals.append(Rival(held, known, table.let_go[other], face_up_points, lead))
        unseen -= known + table.face_up[other]
    hand, face_up_points = table.hands[seat], table.face_up_points[seat]
    to_go = table.target - table.totals[seat]
    shared = unary(unseen) & unary(table.restocked[seat])
    cards = buried, unseen, faces(shared) + (shared >> 1 & faces(shared))
    counts = table.in_stock, table.discards, to_go
    return Sight(hand, face_up_points, top, *cards, *counts, rivals, bool(table.is_hasty[seat]))


def play(table: Table, choice: int) -> None:
    seat, question, option = table.mover, table.question, table.offered[choice]
    declines = option[2] == NO_CARD
    if question in (BUMP, CONTEST):
        if not declines and (
            question == CONTEST or table.claimant == _NOBODY or option[1] > table.claim[1]
        ):
            table.claimant = seat
            for field in range(len(option)):
                table.claim[field] = option[field]
        if question == CONTEST or not _ask_to_bump(table, seat):
            _settle_bumps(table, question == CONTEST)
    elif not declines:
        if question != DISCARD:
            table.hands[seat] += one(table.top)
            table.known[seat] += one(table.top)
            table.top = NO_CARD
        _discard(table, seat, option)
        _after_discard(table)
    else:
        table.let_go[seat] |= one(table.top)
        if question == DRAW_OR_TAKE:
            _draw(table, seat)
            table.question = DISCARD
        else:
            if not copies(table.known[seat] + table.face_up[seat], table.top):
                table.known[seat] += one(table.top)
            table.mover, table.question = (seat + 1) % table.seats, MUST_TAKE


def _draw(table: Table, seat: int) -> None:
    if not table.in_stock:
        table.restocked[:] = table.buried
        for card in table.restock_order:
            if copies(table.buried, card):
                table.buried -= one(card)
                table.stock[table.in_stock] = card
                table.in_stock += 1
    table.in_stock -= 1
    table.hands[seat] += one(table.stock[table.in_stock])
    table.restocked[seat] -= one(table.stock[table.in_stock])


def _remove(table: Table, seat: int, cards: Tally) -> None:
    table.hands[seat] -= cards
    while cards:
        card = prospects.lowest(cards)
        cards -= one(card)
        if copies(table.known[seat], card):
            table.known[seat] -= one(card)


def _discard(table: Table, seat: int, option: Ints) -> None:
    _remove(table, seat, one(option[2]))
    if table.top != NO_CARD:
        table.buried += one(table.top)
    table.top, table.discarder, table.claimant = option[2], seat, _NOBODY
    table.let_go[seat] |= one(table.top)
    table.discards += 1
    if option[3] or table.discards == DISCARD_LIMIT:
        table.is_over, table.went_out = True, seat if option[3] else _NOBODY
        for each in range(table.seats):
            found = prospects.prospects(table.hands[each])
            is_out = each == table.went_out
            points = found.out_points[NO_CARD] + OUT_BONUS if is_out else found.points[NO_CARD]
            table.scores[each] = points + table.face_up_points[each]


def _after_discard(table: Table) -> None:
    seat = (table.discarder + 1) % table.seats
    if not table.is_over and not _ask_to_bump(table, seat):
        _start_turn(table, seat)


def _ask_to_bump(table: Table, after: int) -> bool:
    """Asks the next seat that can bump, if one comes before the discarder."""
    seat = (after + 1) % table.seats
    while seat != table.discarder:
        if len(bumps(table.hands[seat], table.top, 0)):
            table.mover, table.question = seat, BUMP
            return True
        seat = (seat + 1) % table.seats
    return False


def _settle_bumps(table: Table, was_contested: bool) -> None:
    seat, pair, points = (table.discarder + 1) % table.seats, table.claim[0], table.claim[1]
    if table.claimant == _NOBODY:
        _start_turn(table, seat)
    elif not was_contested and len(bumps(table.hands[seat], table.top, points)):
        table.mover, table.question = seat, CONTEST
    else:
        seat = table.claimant
        _remove(table, seat, pair)
        table.face_up[seat] += pair + one(table.top)
        table.face_up_points[seat] += points
        table.top = NO_CARD
        _discard(table, seat, table.claim)
        _after_discard(table)


def _start_turn(table: Table, seat: int) -> None:
    table.mover = seat
    if table.seats != SEATS_WITHOUT_STOCK:
        table.question = DRAW_OR_TAKE
    elif copies(table.hands[seat] + table.face_up[seat], table.top):
        table.question = SHOW_OR_TAKE
    else:
        table.question = MUST_TAKE


def outcome(table: Table, seat: int) -> tuple[float, ...]:
    totals = [table.totals[each] + table.scores[each] for each in range(table.seats)]
    leads = [totals[seat] - totals[each] for each in range(table.seats) if each != seat]
    is_won = max(totals) >= table.target and totals.count(max(totals)) == 1
    spread = 0.0 if is_won else sight.spread(table.target - totals[seat], leads)
    margin = table.scores[seat] - (table.scores.sum() - table.scores[seat]) / len(leads)
    share = min(max((1 + margin / MARGIN) / 2, 0.0), 1.0)
    return winning_chance(leads, spread), share, 1.0 * (seat == table.went_out)


RULES = Rules(TABLE, MOST_SEATS, features.FEATURES, options.PREFERENCES, deal, offer, play, outcome)
