"""Reads cards: 10H, TH, H10, 10♥, ten of hearts, 3d3h."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from cardhall_games.cards import PACK, RANKS, SUITS, Card, Cards, Rank
from cardhall_games.errors import Unreadable
from cardhall_games.notation.words import GROUP_BREAK, as_typed, quote, split_words, tidy
from cardhall_games.texts import did_you_mean
from cardhall_text.text import Text

UNREADABLE_CARD = "UNREADABLE_CARD"

_RANK_SIGNS = {card.text[:-1].lower(): card.rank for card in PACK} | {"t": Rank.TEN}
_SUIT_SIGNS = {suit.name[0].lower(): suit for suit in SUITS}
_RANKS = _RANK_SIGNS | {rank.word: rank for rank in RANKS} | {"deuce": Rank.TWO}
_SUITS = _SUIT_SIGNS | {
    word: suit for suit in SUITS for word in (suit.name.lower(), suit.name.lower()[:-1])
}
_CARDS = {
    spelling: Card.of(rank, suit)
    for rank_sign, rank in _RANK_SIGNS.items()
    for suit_sign, suit in _SUIT_SIGNS.items()
    for spelling in (rank_sign + suit_sign, suit_sign + rank_sign)
} | {"joker": Card.JOKER, "jk": Card.JOKER}
# No rank shares a letter with a suit, so cards run together split in only one way.
_ONE_CARD = re.compile("|".join(_CARDS))
_LONG_WORDS = [word for word in (*_RANKS, *_SUITS, "joker") if len(word) > 2]
_MISTAKEN_RANKS = {"1": "A", "0": "10", "1o": "10", "l0": "10", "11": "J", "12": "Q", "13": "K"}
_FILLERS = ("and", "the", "+", "&")


def read_cards(text: str) -> Cards:
    """The cards in the order written. Raises Unreadable."""
    words = split_words(tidy(text, UNREADABLE_CARD))
    return cards_in([word for word in words if word != GROUP_BREAK], text)


def cards_in(words: Sequence[str], text: str) -> Cards:
    """The cards that tidied words spell. `text` is what was typed, for the error to quote."""
    found: list[Card] = []
    at = 0
    while at < len(words):
        some, used = leading_cards(words[at : at + 3])
        if not used and words[at] not in _FILLERS:
            raise _no_card(words[at : at + 3], text)
        found += some
        at += used or 1
    return tuple(found)


def leading_cards(words: Sequence[str]) -> tuple[Cards, int]:
    """The card, or cards run together, that the words begin with, and how many words that took."""
    first, second, third = (*words, "", "", "")[:3]
    parts = _ONE_CARD.findall(first)
    if parts and "".join(parts) == first:
        return tuple(_CARDS[part] for part in parts), 1
    if first in _RANKS and second == "of" and third in _SUITS:
        return (Card.of(_RANKS[first], _SUITS[third]),), 3
    if first in _RANKS and second in _SUITS:
        return (Card.of(_RANKS[first], _SUITS[second]),), 2
    if first in _SUITS and second in _RANKS:
        return (Card.of(_RANKS[second], _SUITS[first]),), 2
    return (), 0


def resembles_card(word: str) -> bool:
    return word in _RANKS or word[0].isdigit() or (len(word) == 2 and word[0] in _RANK_SIGNS)


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:20], list(known), n=1)), None)


def _no_card(words: Sequence[str], text: str) -> Unreadable:
    bad = words[0]
    if bad in _RANKS and len(words) == 3 and words[1] == "of":
        bad = words[2]
    message = Text.of("{typed} is not a card{hint}: write a rank and a suit, such as 3D, 10H or QS")
    hint = did_you_mean(*_guesses(bad))
    return Unreadable(UNREADABLE_CARD, message(typed=quote(as_typed(bad, text)), hint=hint))


def _guesses(word: str) -> list[str | None]:
    rank, suit = word[:-1], word[-1]
    if suit in _SUIT_SIGNS and rank in _MISTAKEN_RANKS:
        ranks = ("A", "10") if rank == "1" else (_MISTAKEN_RANKS[rank],)
        return [each + suit.upper() for each in ranks]
    if suitless := _RANKS.get(word) or _RANK_SIGNS.get(rank):
        return [Card.of(suitless, each).text for each in SUITS]
    return [nearest_word(word, _LONG_WORDS)]
