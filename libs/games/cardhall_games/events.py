"""What happened, as data and as a sentence."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cardhall_games import texts
from cardhall_games.cards import Cards
from cardhall_games.movements import DECK, Movement, Payment, hand_of
from cardhall_games.moves import Seat
from cardhall_games.texts import spelled
from cardhall_games.texts import who as who
from cardhall_text.languages import ENGLISH
from cardhall_text.text import Text

DEAL_STARTED = "deal_started"
DEALT = "dealt"
RESHUFFLED = "reshuffled"
SCORED = "scored"
DEAL_ENDED = "deal_ended"


class CardSet(Struct, frozen=True):
    """Cards that count together in an event, such as a meld that scores or a hand that wins."""

    label: str
    cards: Cards
    points: int = 0
    combination: str = ""  # the id of what the cards make, as in `Zone.combination`
    stands_for: Cards = ()  # as in `Zone.stands_for`


# Caches hold thousands of these, and none is in a cycle, so the collector need not scan them.
class Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    kind: str
    text: str  # names its players with `who`
    seat: Seat | None = None
    cards: Cards = ()
    amount: int = 0
    target: int = 0
    private: bool = False  # only `seat` learns of it
    movements: tuple[Movement, ...] = ()
    payments: tuple[Payment, ...] = ()
    sets: tuple[CardSet, ...] = ()
    # On `deal_ended`: the state as the deal left it. Only views of it leave the engine.
    end_state: Any = None

    def sentence(self, names: Sequence[str]) -> str:
        if isinstance(self.text, Text):  # its arguments may hold braces of their own
            return ENGLISH.say(self.text, names)
        return self.text.format(*names)

    def is_seen_by(self, viewer: Seat | None) -> bool:
        return not self.private or self.seat == viewer


def deal_events(
    deal: int,
    dealer: Seat,
    hands: Sequence[Cards],
    *others: Movement,
    text: str = "",
) -> tuple[Event, ...]:
    """A deal's first events. `others` bring the cards that aren't in hands from the deck."""
    seats = [seat for seat, hand in enumerate(hands) if hand]
    to_hands = [Movement(DECK, hand_of(seat), hidden=len(hands[seat])) for seat in seats]
    text = text or texts.DEAL_STARTED(deal=deal, player=who(dealer))
    started = Event(DEAL_STARTED, text, dealer, amount=deal, movements=(*to_hands, *others))
    return started, *(dealt(seat, hands[seat], moved=True) for seat in seats)


def deal_started(deal: int, dealer: Seat, *, called: str = "Deal") -> Event:
    """For a game that reports no movements. Others use `deal_events`."""
    usual = texts.DEAL_STARTED(deal=deal, player=who(dealer))
    text = usual if called == "Deal" else f"{called} {deal}: {who(dealer)} deals."
    return Event(DEAL_STARTED, text, dealer, amount=deal)


def dealt(seat: Seat, hand: Cards, *, moved: bool = False) -> Event:
    text = texts.DEALT(player=who(seat), cards=spelled(hand))
    movements = (Movement(DECK, hand_of(seat), hand),) if moved else ()
    return Event(DEALT, text, seat, hand, private=True, movements=movements)


def reshuffled(stock_size: int, *movements: Movement) -> Event:
    return Event(RESHUFFLED, texts.RESHUFFLED, amount=stock_size, movements=movements)
