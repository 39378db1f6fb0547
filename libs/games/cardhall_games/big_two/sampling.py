"""Deals the cards that one seat has not seen, in a way that fits what it has seen."""

from itertools import takewhile
from random import Random

from msgspec import convert

from cardhall_games.big_two.state import LONG_HAND_SIZE, HouseRules, State
from cardhall_games.big_two.vocabulary import OPENS, PASSED, PLAYED, TABLE
from cardhall_games.cards import PACK, Card, Cards, without
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.standings import clockwise_after
from cardhall_games.views import HAND, TOTAL, View

_BELOW_EVERY_CARD, _ABOVE_EVERY_CARD = -1, len(PACK)


def sample_state(situation: Situation, rng: Random) -> State:
    view = situation.view
    house = convert(situation.options, HouseRules)
    unseen = Unseen(situation)
    hands, undealt = unseen.deal(rng)
    table = view.middle.zone(TABLE)
    on_table = table.cards if table else ()
    return State(
        house=house,
        deal=view.deal,
        dealer=view.dealer,
        totals=tuple(area.counter(TOTAL) for area in view.seats),
        hands=tuple(map(house.ranking.in_order, hands)),
        undealt=tuple(undealt),
        turn=situation.seat,
        table=on_table,
        played_by=table.seat if table else None,
        passed=seats_passed(view),
        spent=without(unseen.played, on_table),
    )


def cards_held(view: View) -> list[int]:
    """How many cards each seat holds."""
    zones = (zone for area in view.seats for zone in area.zones)
    return [zone.hidden for zone in zones if zone.name == HAND]


def seats_passed(view: View) -> tuple[Seat, ...]:
    return tuple(seat for seat, area in enumerate(view.seats) if area.status_id == PASSED)


class Unseen:
    """The cards hidden from a seat. Its only clue is who was dealt the lowest, if that is known."""

    def __init__(self, situation: Situation) -> None:
        plays = [event for event in situation.history if event.kind == PLAYED]
        house, held = convert(situation.options, HouseRules), cards_held(situation.view)
        self.ranking = house.ranking
        self.played: Cards = tuple(card for play in plays for card in play.cards)
        self.cards = self.ranking.in_order(without(house.pack, self.played + situation.hand))
        self.seat, self._hand = situation.seat, situation.hand
        self._wanted = [0 if seat == self.seat else count for seat, count in enumerate(held)]
        self._spare = len(self.cards) - sum(self._wanted)

        shown = [(play.seat, card) for play in plays for card in play.cards]
        self._holder: Seat | None = None  # of the lowest card dealt
        self._lowest_is_shown = False
        if house.lowest_card_opens(situation.view.deal):
            self._holder = next(e.seat for e in situation.history if e.kind == OPENS) or 0
            self._lowest_is_shown = house.must_open_with_lowest  # it was in the first play
        elif house.shares_out_the_pack(situation.seats):
            dealt = [count + sum(by == seat for by, _ in shown) for seat, count in enumerate(held)]
            self._holder = dealt.index(LONG_HAND_SIZE + 1)
        from_the_left = clockwise_after(situation.view.dealer, situation.seats)
        self._ahead_of_holder = list(takewhile(lambda seat: seat != self._holder, from_the_left))
        shown += [(self.seat, card) for card in self._hand]
        power = self.ranking.power
        self._lowest_shown = [
            min((power[card] for by, card in shown if by == seat), default=_ABOVE_EVERY_CARD)
            for seat in range(situation.seats)
        ]

    def deal(self, rng: Random) -> tuple[list[list[Card]], list[Card]]:
        """Every seat's hand, and the cards that were never dealt."""
        while True:
            if dealt := self._try_to_deal(rng):
                return dealt

    def lowest_dealt(self, hands: list[list[Card]]) -> int:
        """The power of the card that the clue is about, if these are the hands."""
        if self._holder is None:
            return _BELOW_EVERY_CARD
        held = [self.ranking.power[card] for card in hands[self._holder]]
        return min([self._lowest_shown[self._holder], *held])

    def _try_to_deal(self, rng: Random) -> tuple[list[list[Card]], list[Card]] | None:
        """Give each card, lowest first, to a seat that could hold it. None at a dead end."""
        hands: list[list[Card]] = [[] for _ in self._wanted]
        undealt: list[Card] = []
        places: list[Seat | None] = [None] * self._spare
        for seat, wanted in enumerate(self._wanted):
            places += [seat] * wanted
        rng.shuffle(places)
        lowest = self.lowest_dealt(hands)
        for card in self.cards:
            power, at = self.ranking.power[card], len(places) - 1
            if power <= lowest:
                allowed = [n for n, seat in enumerate(places) if self._fits(seat, power, lowest)]
                if not allowed:
                    return None
                at = rng.choice(allowed)
            place = places.pop(at)
            (undealt if place is None else hands[place]).append(card)
            if place == self._holder:
                lowest = min(lowest, power)
        if not all(self._fits(seat, low, lowest) for seat, low in enumerate(self._lowest_shown)):
            return None
        hands[self.seat] = list(self._hand)
        return hands, undealt

    def _fits(self, seat: Seat | None, power: int, lowest: int) -> bool:
        """Whether a seat could have been dealt a card, given the holder's lowest so far."""
        if seat is None:
            return True
        if seat == self._holder:
            return power >= lowest or not self._lowest_is_shown
        return power > lowest or (power == lowest and seat not in self._ahead_of_holder)
