"""Text from a server, which may be hostile, made safe to show."""

import unicodedata

# Scripts such as Persian and Devanagari, and emoji, are spelled with these.
_JOINERS = "\u200c\u200d"
# Controls, direction overrides and other formatting, surrogates, private use and line breaks.
_ACTING = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})


def safe(text: str) -> str:
    """One line, with nothing that a terminal acts on. It must never be read as Rich markup."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd" if unicodedata.category(letter) in _ACTING and letter not in _JOINERS else letter
        for letter in text
    )


def safe_page(text: str) -> str:
    """The same for several lines."""
    return "\n".join(map(safe, text.split("\n")))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
