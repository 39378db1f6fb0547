"""What the table shows, and what a seat alone sees."""

from functools import lru_cache
from itertools import groupby

from cardhall_games import texts as common
from cardhall_games.cards import Card, Cards, without
from cardhall_games.khanhoo import texts, vocabulary
from cardhall_games.khanhoo.hands import Arrangement, best_arrangement, ways_out
from cardhall_games.khanhoo.melds import Meld
from cardhall_games.khanhoo.pack import JOKER
from cardhall_games.khanhoo.state import BUMPING, DISCARD_LIMIT, Phase, State
from cardhall_games.moves import Seat
from cardhall_games.views import HAND, NEW, TOTAL, Area, Counter, HandOrder, Role, View, Zone


def public_view(state: State) -> View:
    zones = []
    if state.stock:
        zones.append(Zone(vocabulary.STOCK, common.STOCK, hidden=len(state.stock), role=Role.STOCK))
    if state.pile:
        top, beneath = state.pile[-1:], len(state.pile) - 1
        discarder = state.right_of(state.turn) if state.phase in BUMPING else None
        zones.append(Zone(vocabulary.PILE, texts.PILE, top, beneath, discarder, role=Role.PILE))
    counters = (
        Counter(vocabulary.TARGET, texts.TARGET, state.options.target),
        Counter(vocabulary.DISCARDS_LEFT, texts.DISCARDS_LEFT, DISCARD_LIMIT - state.discards),
    )
    seats = tuple([_seat_area(state, seat) for seat in range(state.seats)])
    return View(state.deal, state.dealer, state.phase.value, Area(tuple(zones), counters), seats)


def _seat_area(state: State, seat: Seat) -> Area:
    is_claiming = state.phase is Phase.CONTEST and state.claims[0].seat == seat
    return _area(
        len(state.hands[seat]),
        state.melds_of(seat),
        state.totals[seat],
        claim=state.points_to_match if is_claiming else 0,
        plays_next=state.phase in BUMPING and seat == state.turn,
    )


@lru_cache(maxsize=1024)
def _area(held: int, melds: tuple[Meld, ...], total: int, *, claim: int, plays_next: bool) -> Area:
    zones = (Zone(HAND, common.HAND, hidden=held), *_meld_zones(vocabulary.MELD, Role.MELD, melds))
    counters = [Counter(TOTAL, common.POINTS, total)]
    if claim:
        counters.append(Counter(vocabulary.CLAIM, texts.BUMPS_FOR, claim))
    if plays_next:
        return Area(zones, tuple(counters), texts.PLAYS_NEXT, vocabulary.PLAYS_NEXT)
    return Area(zones, tuple(counters))


@lru_cache(maxsize=1024)
def _meld_zones(name: str, role: Role, melds: tuple[Meld, ...]) -> tuple[Zone, ...]:
    return tuple(
        Zone(
            name,
            texts.MELD_LABEL(kind=meld.kind.label, points=meld.points),
            meld.cards,
            role=role,
            number=number,
            combination=meld.kind.id,
            stands_for=meld.stands_for,
        )
        for number, meld in enumerate(melds, 1)
    )


def private_view(state: State, seat: Seat) -> Area:
    zones = [Zone(HAND, common.HAND, state.hands[seat])]
    if state.phase is Phase.OVER:
        return Area(tuple(zones))
    if state.must_discard(seat) and state.received is not None:
        zones.append(Zone(NEW, common.NEW, (state.received,)))
    out_card, best = _best_melds(state, seat)
    zones += _meld_zones(vocabulary.BEST_MELD, Role.MARK, best.melds)
    points = Counter(vocabulary.POINTS, texts.IN_MELDS, best.points + state.face_up_points(seat))
    if out_card is None:
        return Area(tuple(zones), (points,), facts=((vocabulary.LOOSE_CARDS, len(best.loose)),))
    status = texts.CAN_GO_OUT(card=common.spelled(out_card))
    facts = (
        (vocabulary.LOOSE_CARDS, 1),
        (vocabulary.OUT_POINTS, state.out_points(seat, best.points)),
    )
    return Area(tuple(zones), (points,), status, vocabulary.CAN_GO_OUT, facts)


def _best_melds(state: State, seat: Seat) -> tuple[Card | None, Arrangement]:
    """The best discard to go out with and the melds that it leaves, or else the best melds."""
    hand = state.hands[seat]
    if state.must_discard(seat) and (ways := ways_out(hand)):
        return ways[0]
    return None, best_arrangement(hand)


def hand_orders(state: State, seat: Seat) -> tuple[HandOrder, ...]:
    hand = state.hands[seat]
    suits = tuple(tuple(suit) for _, suit in groupby(hand, lambda card: card.suit))
    ranks = tuple(sorted(hand, key=lambda card: (card is JOKER, card.rank)))
    return (
        HandOrder("suit", common.BY_SUIT, suits),
        HandOrder("rank", common.BY_RANK, (ranks,)),
        HandOrder("meld", common.BY_MELD, _by_meld(state, seat)),
    )


def _by_meld(state: State, seat: Seat) -> tuple[Cards, ...]:
    """The melds that the private view marks, the best first, and then the loose cards."""
    _, best = _best_melds(state, seat)
    melds = tuple(meld.cards for meld in best.melds)
    loose = without(state.hands[seat], sum(melds, ()))
    return (*melds, loose) if loose else melds
