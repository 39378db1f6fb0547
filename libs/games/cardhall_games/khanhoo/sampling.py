"""What a seat can remember of the cards, and whole states that fit it."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct, convert

from cardhall_games.cards import Card, Cards
from cardhall_games.events import RESHUFFLED
from cardhall_games.khanhoo import vocabulary
from cardhall_games.khanhoo.melds import pairs_to_bump
from cardhall_games.khanhoo.pack import PACK, in_order
from cardhall_games.khanhoo.state import DISCARD_LIMIT, Claim, HouseRules, Phase, State
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.views import HAND, NEW, TOTAL, Area


class Memory(Struct, frozen=True):
    held: tuple[Cards, ...]  # by seat, the cards known to be in its hand
    pile: Cards  # as much of it as is known, top last
    unseen: Cards  # every card whose place is unknown
    stockable: Cards  # the unseen cards that may be in the stock
    restocks: int


def face_up(area: Area) -> tuple[Cards, ...]:
    return tuple([zone.cards for zone in area.zones if zone.name == vocabulary.MELD])


def hidden(area: Area, name: str) -> int:
    zone = area.zone(name)
    return zone.hidden if zone else 0


def recall(situation: Situation) -> Memory:
    """Follow the deal's events. With no history, only what is in view is known."""
    held: list[list[Card]] = [[] for _ in range(situation.seats)]
    laid: list[list[Card]] = [[] for _ in range(situation.seats)]
    pile: list[Card] = []
    restocked: list[Card] | None = None
    restocks = 0
    for event in situation.history:
        kind, seat = event.kind, event.seat
        if kind == RESHUFFLED:
            restocked, pile = pile[:-1], pile[-1:]
            restocks += 1
        elif seat is None:
            continue
        elif kind == vocabulary.DISCARDED:
            _forget(held[seat], event.cards)
            pile += event.cards
        elif kind == vocabulary.TOOK:
            held[seat] += event.cards
            del pile[-1:]
        elif kind == vocabulary.BUMPED:
            _forget(held[seat], event.cards[1:])
            laid[seat] += event.cards
            del pile[-1:]
        elif kind == vocabulary.SHOWED and event.cards[0] not in held[seat] + laid[seat]:
            held[seat] += event.cards
        elif kind == vocabulary.DREW_CARD and restocked:
            _forget(restocked, event.cards)

    held[situation.seat] = list(situation.hand)
    pile = pile or list(situation.view.middle.cards(vocabulary.PILE))
    unseen = list(PACK)
    for some in (pile, *held, *(meld for area in situation.view.seats for meld in face_up(area))):
        _forget(unseen, some)
    stockable = unseen if restocked is None else (Counter(unseen) & Counter(restocked)).elements()
    return Memory(tuple(map(tuple, held)), tuple(pile), tuple(unseen), tuple(stockable), restocks)


def _forget(known: list[Card], gone: Iterable[Card]) -> None:
    for card in gone:
        if card in known:
            known.remove(card)


def deal_unseen(situation: Situation, memory: Memory, rng: Random) -> State:
    view = situation.view
    phase = Phase(view.phase)
    hands = [list(known) for known in memory.held]
    unseen, stockable = list(memory.unseen), list(memory.stockable)

    claims = []
    for seat, area in enumerate(view.seats):
        if points := area.counter(vocabulary.CLAIM):
            pair, guessed = rng.choice(_possible_claims(situation, memory, seat, points))
            claims.append(Claim(seat, pair, points))
            hands[seat] += guessed
            _forget(unseen, guessed)
            stockable = list((Counter(stockable) & Counter(unseen)).elements())

    stock = rng.sample(stockable, hidden(view.middle, vocabulary.STOCK))
    _forget(unseen, stock)
    rng.shuffle(unseen)
    for hand, area in zip(hands, view.seats, strict=True):
        hand += [unseen.pop() for _ in range(hidden(area, HAND) - len(hand))]

    turn, waiting = situation.seat, []
    if phase is Phase.BUMP and (top := view.middle.zone(vocabulary.PILE)) and top.seat is not None:
        turn = (top.seat + 1) % situation.seats
        waiting = [seat for seat in range(situation.seats) if seat not in (top.seat, turn)]
    return State(
        options=convert(situation.options, HouseRules),
        deal=view.deal,
        dealer=view.dealer,
        totals=tuple(area.counter(TOTAL) for area in view.seats),
        phase=phase,
        turn=turn,
        hands=tuple(map(in_order, hands)),
        face_up=tuple(map(face_up, view.seats)),
        stock=tuple(stock),
        pile=(*unseen, *memory.pile),
        received=next(iter(situation.private.cards(NEW)), None),
        waiting=tuple(waiting),
        claims=tuple(claims),
        discards=DISCARD_LIMIT - view.middle.counter(vocabulary.DISCARDS_LEFT),
        restocks=memory.restocks,
    )


def _possible_claims(
    situation: Situation, memory: Memory, seat: Seat, points: int
) -> list[tuple[Cards, Cards]]:
    """Each pair that the seat may have bumped with, and which of its cards were unseen."""
    room = hidden(situation.view.seats[seat], HAND) - len(memory.held[seat])
    stock_size = hidden(situation.view.middle, vocabulary.STOCK)
    unseen, stockable = Counter(memory.unseen), Counter(memory.stockable)
    possible = []
    for pair, meld in pairs_to_bump(memory.pile[-1]):
        guessed = Counter(pair) - Counter(memory.held[seat])
        fits = meld.points == points and guessed <= unseen and guessed.total() <= room
        if fits and ((unseen - guessed) & stockable).total() >= stock_size:
            possible.append((pair, tuple(guessed.elements())))
    return possible
