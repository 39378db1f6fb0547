"""What one seat can work out about the round, and whole states that agree with it."""

from collections import Counter
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.cards import Card
from cardhall_games.events import RESHUFFLED
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.views import HAND, NEW, TOTAL, Area, View
from cardhall_games.woodward import vocabulary
from cardhall_games.woodward.melds import TWO_PACKS, Meld, as_run, as_set
from cardhall_games.woodward.state import HouseRules, Player, State
from cardhall_games.woodward.vocabulary import Phase


class Memory(Struct):
    """What a seat with perfect recall knows from the events of this round."""

    pile: list[Card]  # top last
    shown: list[list[Card]]  # by seat: cards that it took or bought, and still holds
    recycled: list[Card]  # after a reshuffle, the cards that may still be in the stock
    last_to_draw: Seat = 0
    turns: int = 0
    restocks: int = 0


def remember(situation: Situation) -> Memory:
    memory = Memory([], [[] for _ in range(situation.seats)], [])
    for event in situation.history:
        kind, seat = event.kind, event.seat or 0
        if kind == vocabulary.DREW:
            memory.last_to_draw = seat
        elif kind == vocabulary.RECEIVED:
            _strike(memory.recycled, *event.cards)
        elif kind in (vocabulary.TOOK, vocabulary.BOUGHT):
            memory.shown[seat].append(memory.pile.pop())
        elif kind in (vocabulary.LAID, vocabulary.ADDED, vocabulary.DISCARDED):
            _strike(memory.shown[seat], *event.cards)
        elif kind == RESHUFFLED:
            memory.recycled, memory.pile = memory.pile[:-1], memory.pile[-1:]
            memory.restocks += 1
        if kind in (vocabulary.TURNED_UP, vocabulary.DISCARDED):
            memory.pile += event.cards
            memory.turns += kind == vocabulary.DISCARDED
    return memory


def _strike(known: list[Card], *gone: Card) -> None:
    for card in gone:
        if card in known:
            known.remove(card)


def melds_in(view: View) -> tuple[Meld, ...]:
    return tuple(
        (as_run if zone.name == vocabulary.RUN else as_set)(zone.cards, zone.seat)
        for zone in view.middle.zones
        if zone.seat is not None
    )


def face_down(area: Area, name: str) -> int:
    zone = area.zone(name)
    return zone.hidden if zone else 0


def unseen_cards(situation: Situation, memory: Memory) -> list[Card]:
    """The cards that may be in the stock or in another hand, in order."""
    seen = [*situation.hand, *memory.pile]
    for zone in situation.view.middle.zones:
        seen += zone.cards if zone.target else ()
    for seat, shown in enumerate(memory.shown):
        seen += shown if seat != situation.seat else ()
    return sorted((Counter(TWO_PACKS) - Counter(seen)).elements())


def sample(situation: Situation, rng: Random) -> State:
    view, memory = situation.view, remember(situation)
    unseen = unseen_cards(situation, memory)
    may_be_stock = Counter(unseen) & Counter(memory.recycled if memory.restocks else unseen)
    stock = rng.sample(list(may_be_stock.elements()), face_down(view.middle, vocabulary.STOCK))
    _strike(unseen, *stock)
    rng.shuffle(unseen)

    players = []
    for seat, area in enumerate(view.seats):
        if seat == situation.seat:
            hand, fresh = list(situation.hand), situation.private.cards(NEW)
        else:
            unknown = face_down(area, HAND) - len(memory.shown[seat])
            hand, fresh = memory.shown[seat] + [unseen.pop() for _ in range(unknown)], ()
        total, cents = area.counter(TOTAL), area.counter(vocabulary.CENTS)
        players.append(Player(total, cents, tuple(sorted(hand)), fresh))

    is_sale = view.phase == Phase.BUY
    state = State(
        house=msgspec.convert(dict(situation.options), HouseRules),
        round=view.deal,
        dealer=view.dealer,
        turn=memory.last_to_draw if is_sale else situation.seat,
        phase=Phase(view.phase),
        players=tuple(players),
        stock=tuple(stock),
        pile=tuple(memory.pile),
        main_pot=view.middle.counter(vocabulary.MAIN_POT),
        round_pot=view.middle.counter(vocabulary.ROUND_POT),
        melds=melds_in(view),
        turns=memory.turns,
        restocks=memory.restocks,
    )
    return replace(state, undecided=state.possible_buyers()) if is_sale else state
