"""Plays each hand that it could keep through hundreds of deals, against the clock of the race."""

from collections import Counter
from random import Random

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import medium
from cardhall_bots.woodward.futures import Futures, deal_futures
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.race import Race
from cardhall_bots.woodward.reading import Reading
from cardhall_bots.woodward.shedding import stretches_to
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.woodward.contracts import cards_missing
from cardhall_games.woodward.melds import POINTS, SET_SIZE, WILDS, points
from cardhall_games.woodward.vocabulary import DISCARD, DRAW, TAKE, Phase

_SHUFFLES = 60  # each makes about five deals
_MOST_CANDIDATES = 8

# The futures flatter a hand that is far from the contract. These are its true pace over theirs,
# with one card missing, two, and more, as counted over 700 of this bot's hands.
_PACE = (1.15, 1.0, 0.75)

# These are judgements, not counts.
_POINTS_OF_A_DRAW = 1.0
_CHANCE_THAT_A_DRAW_HELPS = 0.3
_SHARE_OF_FITS_KEPT = 0.5
_CHANCE_OF_LAYING_A_WANTED_CARD = 0.15
_ODDS_AGAINST_A_FURTHER_GAP = 3


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position = Position.of(situation)
    if situation.view.phase == Phase.PLAY:
        return medium.meld_move(position) or Move.of(DISCARD, _discard(position, rng, effort))
    if situation.view.phase == Phase.DRAW and _is_a_close_call(position):
        return Move(TAKE if _should_take(position, rng, effort) else DRAW)
    return medium.choose(situation, rng, effort)


def _is_a_close_call(position: Position) -> bool:
    top = position.top
    if top in WILDS or not cards_missing(position.hand_with_top, position.owed):
        return False
    return top in position.playable or medium.partners(top, position.hand, position.owed) > 0


def _should_take(position: Position, rng: Random, effort: Effort) -> bool:
    search = _Search(position)
    futures = search.deal(rng, effort)
    taking = search.costs(position.hand_with_top, futures.without_a_draw_now())
    if min(taking, key=taking.__getitem__) is position.top:
        return False
    return min(taking.values()) < min(search.costs(position.hand, futures, drawing=True).values())


def _discard(position: Position, rng: Random, effort: Effort) -> Card:
    search = _Search(position)
    if position.is_down:
        return min(search.candidates(position.hand), key=search.cost_once_down)
    costs = search.costs(position.hand, search.deal(rng, effort).without_a_draw_now())
    return min(costs, key=costs.__getitem__)


class _Search:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._reading = Reading(position)
        self._unfed = Race(position, self._reading, next_is_fed=False)
        self._fed = Race(position, self._reading, next_is_fed=True)

    def deal(self, rng: Random, effort: Effort) -> Futures:
        reading = self._reading
        return deal_futures(reading.unseen, reading.offer_rates(), rng, effort.samples(_SHUFFLES))

    def candidates(self, hand: Cards) -> list[Card]:
        """The cards most worth a look as the discard. A wild is one only if all are."""

        def use(card: Card) -> tuple[float, Card]:
            rest, owed = without(hand, (card,)), self._position.owed
            company = medium.partners(card, rest, owed)
            return 2 * cards_missing(rest, owed) + company - POINTS[card], card

        return sorted(set(hand) - WILDS or set(hand), key=use)[:_MOST_CANDIDATES]

    def costs(self, hand: Cards, futures: Futures, *, drawing: bool = False) -> dict[Card, float]:
        """By discard, what the rest of a hand that isn't down is likely to cost."""
        contract, costs = self._position.contract, {}
        for card in self.candidates(hand):
            kept = without(hand, (card,))
            missing = cards_missing(kept, contract)
            pace = _pace(missing)
            if drawing:
                pace += _CHANCE_THAT_A_DRAW_HELPS * (_pace(missing - 1) - pace)
            done_by = [1 - (1 - done) ** pace for done in futures.chances(kept, contract)]
            held = points(kept) + drawing * _POINTS_OF_A_DRAW
            fits = _SHARE_OF_FITS_KEPT * self._fits(kept)
            costs[card] = sum(
                chance * race.cost_before_laying(held, done_by, fits)
                for race, chance in self._races(card)
            )
        return costs

    def cost_once_down(self, discard: Card) -> float:
        stuck = [card for card in without(self._position.hand, (discard,)) if card not in WILDS]
        hope = sum(map(self._hope_for, stuck))
        return sum(
            chance * race.cost_once_down(len(stuck), points(stuck), hope)
            for race, chance in self._races(discard)
        )

    def _races(self, discard: Card) -> list[tuple[Race, float]]:
        wanted = self._reading.chance_wanted(discard, self._position.next_seat)
        return [(self._fed, wanted), (self._unfed, 1 - wanted)]

    def _fits(self, hand: Cards) -> int:
        """Natural cards that could be added straight after laying down."""
        naturals = [card for card in hand if card not in WILDS]
        fits = sum(card in self._position.playable for card in naturals)
        if self._position.contract.sets:
            by_rank = Counter(card.rank for card in naturals)
            fits += sum(max(0, held - SET_SIZE) for held in by_rank.values())
        return fits

    def _hope_for(self, card: Card) -> float:
        """The chance, each turn, that a run grows out to a card, or that a new meld takes it."""
        position, reading = self._position, self._reading
        hope = _CHANCE_OF_LAYING_A_WANTED_CARD * sum(
            reading.chance_wanted(card, seat)
            for seat in range(position.situation.seats)
            if seat not in position.down
        )
        for stretch in stretches_to(card, position.melds):
            if gaps := frozenset(stretch.places).difference(position.hand):
                # Anyone who is down may fill a gap, and so may a wild that this seat draws.
                filled = len(position.down) * reading.share_unseen(gaps) / len(gaps)
                filled += reading.share_unseen(WILDS)
                hope += filled / _ODDS_AGAINST_A_FURTHER_GAP ** (len(gaps) - 1)
        return hope


def _pace(missing: int) -> float:
    return _PACE[min(max(missing, 1), len(_PACE)) - 1]
