"""Cards, which are text on the wire."""

from collections.abc import Iterable

from cardhall_games.cards import CARD_BY_TEXT, Cards


def cards_to_wire(cards: Cards) -> list[str]:
    return [card.text for card in cards]


def cards_from_wire(texts: Iterable[str]) -> Cards:
    """Read cards that a server wrote."""
    return tuple([CARD_BY_TEXT[text] for text in texts])
