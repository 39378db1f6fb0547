"""Typed text as plain lower-case words, and quoted safely back."""

import re
import unicodedata

from cardhall_games.cards import RANKS, SUITS
from cardhall_games.errors import Unreadable
from cardhall_text.text import Text

LONGEST_TEXT = 4096  # three packs spelled out in words fit
GROUP_BREAK = "/"

_LONGEST_QUOTE = 40
_SUIT_SIGNS = {"d": "♦♢", "c": "♣♧", "h": "♥♡❤", "s": "♠♤"}
_INVISIBLE = "\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"
_CARD_GLYPHS = {
    chr(first + offset): f" {rank}{suit} "
    for first, suit in ((0x1F0A1, "s"), (0x1F0B1, "h"), (0x1F0C1, "d"), (0x1F0D1, "c"))
    for offset, rank in enumerate("a23456789tj-qk")
    if rank != "-"  # Unicode has a knight between the jack and the queen
}
_PLAIN = str.maketrans(
    {sign: letter for letter, signs in _SUIT_SIGNS.items() for sign in signs}
    | _CARD_GLYPHS
    | dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("、\"'‘’“”()[]", " ")
    | dict.fromkeys("/|", f" {GROUP_BREAK} ")
    | {"🃏": " jk "}
)
_WORD = re.compile(r"[^\s,;-]+")
_CARD_IN_WORDS = re.compile(
    rf"({'|'.join(rank.word for rank in RANKS)})[ -]?of[ -]?"
    rf"({'|'.join(suit.name.lower() for suit in SUITS)})"
)


def tidy(text: str, reason: str) -> str:
    if len(text) > LONGEST_TEXT:
        message = Text.of("{typed} is too long: keep to {most} characters")
        raise Unreadable(reason, message(typed=quote(text), most=LONGEST_TEXT))
    return unicodedata.normalize("NFKC", text).lower().translate(_PLAIN).strip().rstrip(".!")


def split_words(tidied: str) -> list[str]:
    """A card in words stands apart even with nothing around it, as in "3dtenofhearts"."""
    return _WORD.findall(_CARD_IN_WORDS.sub(r" \1 of \2 ", tidied))


def quote(text: str) -> str:
    """Someone's text for a message: short, with whatever a terminal would act on escaped."""
    return repr(text[:_LONGEST_QUOTE] + ("..." if len(text) > _LONGEST_QUOTE else ""))


def as_typed(word: str, text: str) -> str:
    """A tidied word in the letter case that it had in `text`, where it can still be found."""
    found = re.search(re.escape(word[: _LONGEST_QUOTE + 1]), text, re.IGNORECASE)
    return found[0] if found else word
