"""The events of a turn. Those of every turn are cached, since the same few come up often."""

from functools import cache, lru_cache

from cardhall_games.cards import Card, Cards
from cardhall_games.events import CardSet, Event, who
from cardhall_games.movements import Movement, hand_of
from cardhall_games.moves import Seat
from cardhall_games.texts import spelled
from cardhall_games.woodward import texts, vocabulary
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.rounds import paid
from cardhall_games.woodward.vocabulary import PILE, ROUND_POT, STOCK


@cache
def drew(seat: Seat, card: Card) -> tuple[Event, Event]:
    """Everyone sees a card leave the stock, and only the seat sees which."""
    player, hand = who(seat), hand_of(seat)
    face_down, face_up = Movement(STOCK, hand, hidden=1), Movement(STOCK, hand, (card,))
    gets = texts.GETS(player=player, cards=spelled(card))
    return (
        Event(vocabulary.DREW, texts.DRAWS(player=player), seat, movements=(face_down,)),
        Event(vocabulary.RECEIVED, gets, seat, (card,), private=True, movements=(face_up,)),
    )


def took(seat: Seat, pile: Cards) -> Event:
    text = texts.TAKES(player=who(seat), cards=spelled(pile[-1]))
    return Event(vocabulary.TOOK, text, seat, pile[-1:], movements=_off_the_pile(seat, pile))


def bought(seat: Seat, pile: Cards, price: int) -> Event:
    text = texts.BUYS(player=who(seat), cards=spelled(pile[-1]), cents=price)
    movements, payments = _off_the_pile(seat, pile), paid(seat, ROUND_POT, price)
    return Event(
        vocabulary.BOUGHT, text, seat, pile[-1:], price, movements=movements, payments=payments
    )


@cache
def unsold(card: Card) -> Event:
    return Event(vocabulary.UNSOLD, texts.UNSOLD(cards=spelled(card)), cards=(card,))


def laid(meld: Meld, number: int) -> Event:
    seat, cards = meld.owner, meld.cards
    text = texts.LAYS(player=who(seat), number=number, meld=meld.name, cards=spelled(cards))
    return _melded(vocabulary.LAID, text, seat, cards, meld, number)


def added(seat: Seat, card: Card, place: Card | None, meld: Meld, number: int) -> Event:
    """`meld` has the card in it. `place` is what a wild on a run stands for."""
    player, cards = who(seat), spelled(card)
    if place is None:
        text = texts.ADDS(player=player, cards=cards, number=number)
    else:
        text = texts.ADDS_AS(player=player, cards=cards, number=number, place=spelled(place))
    return _melded(vocabulary.ADDED, text, seat, (card,), meld, number)


@cache
def discarded(seat: Seat, card: Card) -> Event:
    text = texts.DISCARDS(player=who(seat), cards=spelled(card))
    movements = (Movement(hand_of(seat), PILE, (card,)),)
    return Event(vocabulary.DISCARDED, text, seat, (card,), movements=movements)


def _off_the_pile(seat: Seat, pile: Cards) -> tuple[Movement, ...]:
    """Taking the top card uncovers the one below."""
    taken = Movement(PILE, hand_of(seat), pile[-1:])
    return (taken, Movement(PILE, PILE, pile[-2:-1])) if len(pile) > 1 else (taken,)


def _melded(kind: str, text: str, seat: Seat, cards: Cards, meld: Meld, number: int) -> Event:
    movements = (Movement(hand_of(seat), meld.zone_id(number), cards),)
    return Event(kind, text, seat, cards, target=number, movements=movements, sets=(_shown(meld),))


@lru_cache(maxsize=256)
def _shown(meld: Meld) -> CardSet:
    label = texts.RUN if meld.is_run else texts.SET
    return CardSet(label, meld.cards, combination=meld.kind, stands_for=meld.stands_for)
