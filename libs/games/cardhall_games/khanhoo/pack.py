"""The 61 cards, their order in a hand, and a hand counted into one integer."""

from collections.abc import Iterable

from cardhall_games.cards import Card, Cards, Suit, cards

JOKER = Card.JOKER
SUITS = (Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS)
RANKS = range(1, 10)
PICTURES = cards("JC QC KC")
FACES: Cards = (*(Card.of(rank, suit) for suit in SUITS for rank in RANKS), *PICTURES, JOKER)

_PLACE = {card: place for place, card in enumerate(FACES)}

# A hand as one integer: two bits for each of FACES, in order, count the copies of that card.
# Adding two tallies joins their cards, and a tally is a quick key for a cache.
Tally = int

ONE = {card: 1 << 2 * place for card, place in _PLACE.items()}
SUIT_BITS = 2 * len(RANKS)
_ONE_OF_EACH = sum(ONE.values())


def in_order(some: Iterable[Card]) -> Cards:
    """Hearts, spades and diamonds from the ace up, then the pictures and the joker."""
    return tuple(sorted(some, key=_PLACE.__getitem__))


def tally(some: Iterable[Card]) -> Tally:
    return sum(map(ONE.__getitem__, some))


def mask(some: Iterable[Card]) -> int:
    """The bits in which a tally counts these cards: `hand & mask(some)` drops all others."""
    return 3 * tally(set(some))


def copies(hand: Tally, card: Card) -> int:
    return hand >> 2 * _PLACE[card] & 3


def size(hand: Tally) -> int:
    return hand.bit_count() + (hand >> 1 & _ONE_OF_EACH).bit_count()


def holds(hand: Tally, part: Tally) -> bool:
    # Turn each count of two (binary 10) into 11, so that it also matches a count of one (01).
    hand |= hand >> 1 & _ONE_OF_EACH
    return hand & part == part


PACK = in_order((*FACES, *FACES[:-1]))
