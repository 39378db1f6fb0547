"""Players' text, checked where it comes in so that it stays text wherever it goes."""

import re
import unicodedata

# Scripts such as Persian and Devanagari, and emoji, are spelled with these.
_JOINERS = "\u200c\u200d"
# Controls, direction overrides and other formatting, surrogates, private use and line breaks.
_ACTING_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})
# Letters and symbols that are drawn as a space: Hangul fillers, blank Braille and the like.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_PADDING = re.compile(r" (?:[m0]* ){2}[ m0]*")


def first_acting_character(text: str) -> str | None:
    """The first character that would act on a screen or a log, as its code: "U+001B"."""
    for character in text:
        if unicodedata.category(character) in _ACTING_CATEGORIES and character not in _JOINERS:
            return f"U+{ord(character):04X}"
    return None


def is_blank(text: str) -> bool:
    return "x" not in _kinds(text)


def most_stacked_marks(text: str) -> int:
    """The most accents on one letter. A tall stack is drawn over the lines above and below."""
    return max(stack.count("m") for stack in re.split("[ x]", _kinds(text)))


def without_padding(text: str) -> str:
    """Makes three or more blanks one space, since they can push words to a line of their own."""
    for padding in reversed(list(_PADDING.finditer(_kinds(text)))):
        text = f"{text[: padding.start()]} {text[padding.end() :]}"
    return text


def _kinds(text: str) -> str:
    """For each character: a space if blank, m for a mark, 0 if it takes no room, and else x."""
    return "".join(map(_kind, text))


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Zs" or character in _FILLERS:
        return " "
    if category in ("Mn", "Me"):
        return "m"
    return "0" if character in _JOINERS else "x"
