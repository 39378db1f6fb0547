"""Deals the cards that one seat has not seen, in a way that fits what it has seen."""

from random import Random

from msgspec import convert

from cardhall_games.big_two.combinations import POWER, in_order
from cardhall_games.big_two.state import HAND_SIZE, HouseRules, State
from cardhall_games.big_two.vocabulary import OPENS, PASSED, PLAYED, TABLE
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.standings import clockwise_after
from cardhall_games.views import HAND, TOTAL, View

_ABOVE_EVERY_CARD = len(POWER)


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
        hands=tuple(in_order(hand) for hand in hands),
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
    """The cards hidden from a seat. Its only clue is that the opener was dealt the lowest."""

    def __init__(self, situation: Situation) -> None:
        plays = [event for event in situation.history if event.kind == PLAYED]
        pack = convert(situation.options, HouseRules).pack
        self.played: Cards = tuple(card for play in plays for card in play.cards)
        self.cards = in_order(without(pack, self.played + situation.hand))
        self.seat, self._hand = situation.seat, situation.hand
        self._wanted = cards_held(situation.view)
        self._wanted[self.seat] = 0
        self._spare = len(pack) - HAND_SIZE * situation.seats

        self._opener = next(e.seat for e in situation.history if e.kind == OPENS) or 0
        from_the_left = clockwise_after(situation.view.dealer, situation.seats)
        self._ahead_of_opener = from_the_left[: from_the_left.index(self._opener)]
        shown = [(play.seat, card) for play in plays for card in play.cards]
        shown += [(self.seat, card) for card in self._hand]
        self._lowest_shown = [
            min((POWER[card] for by, card in shown if by == seat), default=_ABOVE_EVERY_CARD)
            for seat in range(situation.seats)
        ]
        # Under this house rule, the opener's lowest card was in the first play.
        self._lowest_is_shown = bool(situation.options["must_open_with_lowest"])

    def deal(self, rng: Random) -> tuple[list[list[Card]], list[Card]]:
        """Every seat's hand, and the cards that were never dealt."""
        while True:
            if dealt := self._try_to_deal(rng):
                return dealt

    def lowest_dealt(self, hands: list[list[Card]]) -> int:
        """The power of the card that made the opener lead, if these are the hands."""
        held = [POWER[card] for card in hands[self._opener]]
        return min([self._lowest_shown[self._opener], *held])

    def _try_to_deal(self, rng: Random) -> tuple[list[list[Card]], list[Card]] | None:
        """Give each card, lowest first, to a seat that could hold it. None at a dead end."""
        hands: list[list[Card]] = [[] for _ in self._wanted]
        undealt: list[Card] = []
        places: list[Seat | None] = [None] * self._spare
        for seat, wanted in enumerate(self._wanted):
            places += [seat] * wanted
        rng.shuffle(places)
        lowest = self._lowest_shown[self._opener]
        for card in self.cards:
            power, at = POWER[card], len(places) - 1
            if power <= lowest:
                allowed = [n for n, seat in enumerate(places) if self._fits(seat, power, lowest)]
                if not allowed:
                    return None
                at = rng.choice(allowed)
            place = places.pop(at)
            (undealt if place is None else hands[place]).append(card)
            if place == self._opener:
                lowest = min(lowest, power)
        if not all(self._fits(seat, low, lowest) for seat, low in enumerate(self._lowest_shown)):
            return None
        hands[self.seat] = list(self._hand)
        return hands, undealt

    def _fits(self, seat: Seat | None, power: int, lowest: int) -> bool:
        """Whether a seat could have been dealt a card, given the opener's lowest so far."""
        if seat is None:
            return True
        if seat == self._opener:
            return power >= lowest or not self._lowest_is_shown
        return power > lowest or (power == lowest and seat not in self._ahead_of_opener)
