"""Where the cards may be, as far as one seat can tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from cardhall_games.cards import Card, Cards
from cardhall_games.end320.end_hand import in_order
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.end320.vocabulary import EventKind, Status
from cardhall_games.events import DEALT, RESHUFFLED, Event
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation


@dataclass(eq=False, slots=True)
class Guess:
    """A guess at a face-down card. Two guesses may be swapped only if they share a shuffle."""

    card: Card
    shuffle: int


class CardTracker:
    """Guesses a deal at random, then replays the events and corrects each guess they disprove."""

    def __init__(self, situation: Situation, rng: Random) -> None:
        self._rng = rng
        self.restocks = 0
        self.pile: list[Card] = []
        self.stock = self._shuffled(HouseRules.of(situation.options).pack)
        areas = situation.view.seats
        self.guessed = [
            self._take(0 if area.status_id == Status.OUT else HAND_SIZE) for area in areas
        ]
        self.seen: list[list[Card]] = [[] for _ in areas]
        for event in situation.history:
            self._follow(event)

    def hand(self, seat: Seat) -> Cards:
        return in_order([*self.seen[seat], *(guess.card for guess in self.guessed[seat])])

    def _follow(self, event: Event) -> None:
        if event.kind == RESHUFFLED:
            self.restocks += 1
            self.stock += self._shuffled(self.pile[:-1])
            del self.pile[:-1]
        elif event.kind == EventKind.TURNED:
            self._reveal(event.cards[0], self._take(1))
            self.pile += event.cards
        elif event.seat is not None:
            self._follow_seat(event, self.seen[event.seat], self.guessed[event.seat])

    def _follow_seat(self, event: Event, seen: list[Card], guessed: list[Guess]) -> None:
        if event.kind == EventKind.DREW:
            guessed += self._take(event.amount)
        elif event.kind in (DEALT, EventKind.RECEIVED):
            for card in event.cards:
                self._reveal(card, guessed)
            seen += event.cards
        elif event.kind in (EventKind.DISCARDED, EventKind.SHOWED):
            for card in event.cards:
                if card in seen:
                    seen.remove(card)
                else:
                    self._reveal(card, guessed)
            (self.pile if event.kind == EventKind.DISCARDED else seen).extend(event.cards)

    def _reveal(self, card: Card, among: list[Guess]) -> None:
        """This card was among these guesses. Swap it in if it was guessed elsewhere; remove it."""
        right = next((guess for guess in among if guess.card is card), None)
        if right is None:
            elsewhere = (*self.stock, *(guess for hand in self.guessed for guess in hand))
            misplaced = [guess for guess in elsewhere if guess.card is card]
            pairs = [(here, there) for here in among for there in misplaced]
            alike = [(here, there) for here, there in pairs if here.shuffle == there.shuffle]
            # Two jokers look the same, so one may have been traced to the wrong shuffle.
            right, wrong = self._rng.choice(alike or pairs)
            wrong.card = right.card
        among.remove(right)

    def _shuffled(self, cards: Sequence[Card]) -> list[Guess]:
        return [Guess(card, self.restocks) for card in self._rng.sample(cards, len(cards))]

    def _take(self, count: int) -> list[Guess]:
        taken, self.stock = self.stock[:count], self.stock[count:]
        return taken
