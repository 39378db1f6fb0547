"""A text's skeleton (Unicode TS #39) is a form that it shares with the texts that look like it."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

# Joiners, variation selectors and fillers: they change how a name is drawn, or draw nothing.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
# These are blank too, though no Unicode property says so.
_BLANK = re.compile(
    "[\u2d7f\u303f\ufffc\U0001107f\U00011a47\U00011a99\U00013440-\U00013442\U00016fe4\U0001bc9d"
    "\U0001d159]"
)
_HIDDEN_DOT = re.compile("(?<=[ijl])\u0307")
_DIRECTION_MARK = "\u200e"  # the library puts it around right-to-left characters


def visible(text: str) -> str:
    return _BLANK.sub("", INVISIBLE.sub("", text))


def skeleton(text: str) -> str:
    text = _without_unseen_marks(unicodedata.normalize("NFD", visible(text)))
    # Look-alikes are replaced both before and after NFKD, which changes some characters' shapes.
    for form in ("NFKD", "NFD"):
        text = unicodedata.normalize(form, text.translate(_prototypes()))
    return " ".join(_HIDDEN_DOT.sub("", text.casefold()).split())


def _without_unseen_marks(text: str) -> str:
    """A repeated mark is drawn over itself, and one from another script often isn't drawn."""
    kept, script = "", ""
    for character in text:
        first_word = unicodedata.name(character, "").partition(" ")[0]
        if not unicodedata.category(character).startswith("M"):
            script = first_word
        elif first_word not in (script, "COMBINING") or kept.endswith(character):
            continue
        kept += character
    return kept


@cache
def _prototypes() -> dict[int, str]:
    """From each confusable character to the text that stands for all of its look-alikes."""

    # The library lists each pair in both directions, so a prototype is the side with more pairs.
    def rank(text: str) -> tuple[int, int, int]:
        bare = text.strip(_DIRECTION_MARK)
        return len(bare), len(confusables_data[text]), -ord(bare[0])

    return {
        ord(character): max(key, alike[0]["c"], key=rank).strip(_DIRECTION_MARK)
        for key, alike in confusables_data.items()
        if len(character := key.strip(_DIRECTION_MARK)) == len(alike) == 1
    }
