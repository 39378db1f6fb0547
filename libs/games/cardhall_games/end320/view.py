"""What the table shows to everyone, and to each seat."""

from functools import lru_cache

from msgspec.structs import replace

from cardhall_games import texts as common
from cardhall_games.cards import Card, Cards, Rank
from cardhall_games.end320 import texts, vocabulary
from cardhall_games.end320.betting import Stake
from cardhall_games.end320.end_hand import EndHand
from cardhall_games.end320.house_rules import MOST_EXTRA_ROUNDS
from cardhall_games.end320.pots import pots_of
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import Phase, Status
from cardhall_games.moves import Seat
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

_DOUBLERS = (Rank.JOKER, Rank.ACE)


def public_view(state: State) -> View:
    seats = [
        _seat(stake, len(hand), out_in)
        for stake, hand, out_in in zip(state.betting.stakes, state.hands, state.out_in, strict=True)
    ]
    if state.phase is Phase.SHOWDOWN:
        for seat in state.betting.still_in:
            seats[seat] = _showing(seats[seat], state.hands[seat], state.end_hand(seat))
    return View(state.deal, state.dealer, state.phase.value, _middle(state), tuple(seats))


def _middle(state: State) -> Area:
    covered = len(state.pile) - 1
    zones = (
        Zone(vocabulary.STOCK, common.STOCK, hidden=len(state.stock), role=Role.STOCK),
        Zone(vocabulary.PILE, texts.ADD_ON, state.pile[-1:], covered, role=Role.PILE),
    )
    if state.is_paid_out:
        return Area(zones)
    stakes = state.betting.stakes
    counters = [Counter(vocabulary.POT, texts.POT, state.betting.pot)]
    if any(stake.is_in and not stake.chips for stake in stakes):
        counters += [
            Counter(vocabulary.SIDE_POT, texts.SIDE_POT, pot.chips) for pot in pots_of(stakes)[1:]
        ]
    facts = ((vocabulary.ROUND, state.round), (vocabulary.ROUNDS, state.rules.rounds))
    return Area(zones, tuple(counters), *_round_status(state), facts)


def _round_status(state: State) -> tuple[str, str]:
    phase = texts.BETTING if state.phase is Phase.BETTING else texts.DISCARDING
    if extra := state.extra_round:
        words = texts.IN_EXTRA_ROUND(round=extra, rounds=MOST_EXTRA_ROUNDS, phase=phase)
        return words, Status.EXTRA_ROUND
    return texts.IN_ROUND(round=state.round, rounds=state.rules.rounds, phase=phase), Status.ROUND


@lru_cache(maxsize=1024)
def _seat(stake: Stake, held: int, out_in: int | None) -> Area:
    zones = (Zone(HAND, common.HAND, hidden=held, role=Role.HAND),)
    counters = [Counter(TOTAL, common.CHIPS, stake.chips)]
    if stake.bet:
        counters.append(Counter(vocabulary.BET, texts.BET, stake.bet))
    if stake.staked:
        counters.append(Counter(vocabulary.STAKED, texts.STAKED, stake.staked))
    if out_in:
        counters.append(Counter(vocabulary.OUT_IN, texts.OUT_IN, out_in))
    return Area(zones, tuple(counters), *_seat_status(stake, out_in))


def _seat_status(stake: Stake, out_in: int | None) -> tuple[str, str]:
    if out_in is not None:
        return texts.IS_OUT, Status.OUT
    if not stake.is_in:
        return texts.HAS_FOLDED, Status.FOLDED
    return ("", "") if stake.chips else (texts.IS_ALL_IN, Status.ALL_IN)


def _showing(area: Area, hand: Cards, best: EndHand) -> Area:
    shown = Zone(vocabulary.SHOWN, texts.SHOWN, hand, role=Role.MARK)
    worth = _worth(best)
    counters = area.counters + worth.counters
    return replace(area, zones=(*area.zones, shown), counters=counters, facts=worth.facts)


def private_view(state: State, seat: Seat) -> Area:
    zones = [Zone(HAND, common.HAND, state.hands[seat], role=Role.HAND)]
    if state.drawn[seat]:
        zones.append(Zone(NEW, common.NEW, state.drawn[seat], role=Role.MARK))
    if not state.hands[seat]:
        return Area(tuple(zones))
    return replace(_worth(state.end_hand(seat)), zones=tuple(zones))


@lru_cache(maxsize=1024)
def _worth(best: EndHand) -> Area:
    counters = (
        Counter(vocabulary.POINTS, common.POINTS, best.points),
        Counter(vocabulary.COUNTED, texts.COUNTED, best.counted),
    )
    facts = (
        (vocabulary.DOUBLED, best.doubled),
        (vocabulary.DOUBLINGS, best.doublings),
        (vocabulary.ADDED_LAST, best.added_last),
    )
    return Area((), counters, texts.POINTS_FROM(working=best.working), Status.WORKING, facts)


def hand_orders(hand: Cards) -> tuple[HandOrder, ...]:
    doublers = tuple(card for card in hand if card.rank in _DOUBLERS)
    eights = tuple(card for card in hand if card.rank is Rank.EIGHT)
    others = hand[len(doublers) + len(eights) :]
    by_rank = tuple(sorted(hand, key=_height, reverse=True))
    return (
        HandOrder("usual", texts.BY_WORTH, tuple(filter(None, (doublers, eights, others)))),
        HandOrder("rank", common.BY_RANK, (by_rank,)),
        by_suit(by_rank),
    )


def _height(card: Card) -> tuple[bool, Card]:
    """Jokers, then aces, are above kings."""
    return card.rank in _DOUBLERS, card
