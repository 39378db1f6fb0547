"""A whole state that fits all that one seat has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from cardhall_games.cards import Card, Cards
from cardhall_games.end320 import names
from cardhall_games.end320.betting import Betting, Stake
from cardhall_games.end320.end_hand import in_order
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.end320.names import Kind, Phase
from cardhall_games.end320.state import State
from cardhall_games.events import DEALT, RESHUFFLED, Event
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.views import HAND, NEW, TOTAL, Area


def sample(situation: Situation, rng: Random) -> State:
    rules, view = HouseRules.of(situation.options), situation.view
    table = _Table(rules.pack, [bool(_hand_size(area)) for area in view.seats], rng)
    for event in situation.history:
        table.follow(event)
    seats = range(situation.seats)
    return State(
        rules=rules,
        deal=view.deal,
        dealer=view.dealer,
        round=sum(event.kind == Kind.ROUND_STARTED for event in situation.history),
        phase=Phase(view.phase),
        turn=situation.seat,
        betting=betting_seen(situation),
        hands=tuple(map(table.hand, seats)),
        drawn=tuple(situation.private.cards(NEW) if s == situation.seat else () for s in seats),
        stock=tuple(guess.card for guess in table.stock),
        pile=tuple(table.pile),
        restocks=table.restocks,
        out_in=tuple(
            area.counter(names.OUT_IN) if area.status == names.IS_OUT else None
            for area in view.seats
        ),
    )


def betting_seen(situation: Situation) -> Betting:
    """The betting, which hides nothing: the view's chips, with this round's bets made again."""
    before_bets = []
    for area in situation.view.seats:
        chips, staked, bet = (area.counter(name) for name in (TOTAL, names.STAKED, names.BET))
        before_bets.append(Stake(chips + bet, staked - bet))
    betting = Betting(tuple(before_bets), int(situation.options["ante"]))
    if situation.view.phase == Phase.BETTING:
        for event in _this_round(situation.history):
            if event.seat is not None and event.kind != Kind.FOLDED:
                betting = betting.bet_to(event.seat, event.amount)
    for seat, area in enumerate(situation.view.seats):
        if area.status in (names.HAS_FOLDED, names.IS_OUT):
            betting = betting.fold(seat)
    return betting


def _this_round(history: Sequence[Event]) -> Sequence[Event]:
    start = max(at for at, event in enumerate(history) if event.kind == Kind.ROUND_STARTED)
    return history[start:]


def _hand_size(area: Area) -> int:
    zone = area.zone(HAND)
    return zone.hidden if zone else 0


@dataclass(eq=False, slots=True)
class _Guess:
    """A face-down card. Only cards of the same shuffle can have taken each other's place."""

    card: Card
    shuffle: int


class _Table:
    """Deals at random, then follows the deal's events, mending each guess that they prove wrong."""

    def __init__(self, pack: Cards, dealt_in: Sequence[bool], rng: Random) -> None:
        self._rng = rng
        self.restocks = 0
        self.pile: list[Card] = []
        self.stock = self._shuffled(pack)
        self._guessed = [self._take(HAND_SIZE if is_in else 0) for is_in in dealt_in]
        self._seen: list[list[Card]] = [[] for _ in dealt_in]

    def hand(self, seat: Seat) -> Cards:
        return in_order([*self._seen[seat], *(guess.card for guess in self._guessed[seat])])

    def follow(self, event: Event) -> None:
        if event.kind == RESHUFFLED:
            self.restocks += 1
            self.stock += self._shuffled(self.pile[:-1])
            del self.pile[:-1]
        elif event.kind == Kind.TURNED:
            self._reveal(event.cards[0], self._take(1))
            self.pile += event.cards
        elif event.seat is not None:
            self._follow_seat(event, self._seen[event.seat], self._guessed[event.seat])

    def _follow_seat(self, event: Event, seen: list[Card], guessed: list[_Guess]) -> None:
        if event.kind == Kind.DREW:
            guessed += self._take(event.amount)
        elif event.kind in (DEALT, Kind.RECEIVED):
            for card in event.cards:
                self._reveal(card, guessed)
            seen += event.cards
        elif event.kind in (Kind.DISCARDED, Kind.SHOWED):
            for card in event.cards:
                if card in seen:
                    seen.remove(card)
                else:
                    self._reveal(card, guessed)
            (self.pile if event.kind == Kind.DISCARDED else seen).extend(event.cards)

    def _reveal(self, card: Card, among: list[_Guess]) -> None:
        """One of these guesses proves to be this card: take it out."""
        right = next((guess for guess in among if guess.card is card), None)
        if right is None:
            elsewhere = (*self.stock, *(guess for hand in self._guessed for guess in hand))
            misplaced = [guess for guess in elsewhere if guess.card is card]
            pairs = [(here, there) for here in among for there in misplaced]
            alike = [(here, there) for here, there in pairs if here.shuffle == there.shuffle]
            # Two jokers look the same, so one may have been traced to the wrong shuffle.
            right, wrong = self._rng.choice(alike or pairs)
            wrong.card = right.card
        among.remove(right)

    def _shuffled(self, cards: Sequence[Card]) -> list[_Guess]:
        return [_Guess(card, self.restocks) for card in self._rng.sample(cards, len(cards))]

    def _take(self, count: int) -> list[_Guess]:
        taken, self.stock = self.stock[:count], self.stock[count:]
        return taken
