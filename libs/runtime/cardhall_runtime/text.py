"""Players' text, checked where it comes in so that it stays text wherever it goes."""

import unicodedata

# Scripts such as Persian and Devanagari, and emoji, are spelled with these.
_JOINERS = "\u200c\u200d"
# Controls, direction overrides and other formatting, surrogates, private use and line breaks.
_ACTING_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})


def first_acting_character(text: str) -> str | None:
    """The first character that would act on a screen or a log, as its code: "U+001B"."""
    for character in text:
        if unicodedata.category(character) in _ACTING_CATEGORIES and character not in _JOINERS:
            return f"U+{ord(character):04X}"
    return None
