"""Players' names: which are allowed, which count as the same, and those made up for guests."""

import re
import secrets
import unicodedata

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.text import first_acting_character

_LONGEST_NAME = 32
_MOST_STACKED_MARKS = 4
# Joiners, variation selectors and fillers: they change how a name is drawn, or draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_MOODS = "bold brave brisk calm deft eager fair keen lucky merry quick quiet sharp sly swift wise"
_ANIMALS = "badger crane finch fox hare heron ibis lynx marten moth otter owl panda seal tiger wren"


def checked_name(text: str) -> str:
    """The name as it is stored and shown."""
    if character := first_acting_character(text.strip()):
        raise Reason.BAD_NAME(f"a name is plain text, and can't hold {character}: leave it out")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > _LONGEST_NAME:
        raise Reason.BAD_NAME(f"that name is too long: keep it within {_LONGEST_NAME} characters")
    if unknown := [each for each in name if unicodedata.category(each) == "Cn"]:
        raise Reason.BAD_NAME(f"U+{ord(unknown[0]):04X} is not a known character: leave it out")
    if not set(_kinds(folded(name))) & set("LNS"):
        raise Reason.BAD_NAME("a name needs at least one letter, digit or symbol")
    if _kinds(name).startswith("M") or "M" * (_MOST_STACKED_MARKS + 1) in _kinds(name):
        raise Reason.BAD_NAME(
            f"accents must follow a letter, {_MOST_STACKED_MARKS} at most: take some off"
        )
    return name


def folded(name: str) -> str:
    """What all spellings of a name have in common."""
    plain = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def guest_name() -> str:
    mood, animal = secrets.choice(_MOODS.split()), secrets.choice(_ANIMALS.split())
    return f"{mood}-{animal}-{secrets.randbelow(100_000)}"


def _kinds(text: str) -> str:
    """Each character's kind: L for a letter, M for a mark, N for a number, and so on."""
    return "".join(unicodedata.category(each)[0] for each in text)
