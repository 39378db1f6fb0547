"""Small operations on text. Above all, making a server's text safe to show."""

import unicodedata

# Scripts such as Persian and Devanagari, and emoji, are spelled with these.
_JOINERS = "\u200c\u200d"
# Controls, direction overrides and other formatting, surrogates, private use and line breaks.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})


def safe(text: str) -> str:
    """Replaces whatever a terminal would act on, line breaks too. Rich markup is not escaped."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd"
        if unicodedata.category(char) in _UNSAFE_CATEGORIES and char not in _JOINERS
        else char
        for char in text
    )


def as_sentence(message: str) -> str:
    return capitalised(message) + ("" if message.endswith(tuple(".?。？")) else ".")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def applicable(notes: dict[str, bool]) -> list[str]:
    """The notes whose conditions hold."""
    return [note for note, applies in notes.items() if applies]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
