"""Players' names: which are allowed, which count as the same, and those made up for guests."""

import re
import secrets
import unicodedata

from cardhall_matchmaker.players.skeletons import INVISIBLE, skeleton, visible
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import quoted
from cardhall_runtime.text import first_acting_character

_LONGEST_NAME = 32
_MOST_STACKED_MARKS = 4
# Labels that clients show in a seat. The patterns match skeletons, in which 1 is l and 0 is o.
_SEAT_WORDS = (
    "free", "you", "host", "guest", "bot", "a bot", "someone", "away", "dealer", "not here yet",
    "a bot is playing",
)  # fmt: skip
_BOT_LEVELS = ("random", "easy", "medium", "hard")
_UNNAMED_SEAT = re.compile(r"(bot|seat) ?(\d|lo?\b)|a bot ?\(")
_BRACKETED = re.compile(r"\(([^()]*)")
_NEXT_SEAT_OR_CHAT = re.compile(r", [\dl] | says ?:")
_TURN_MARKERS = tuple("▶►▸>")
_BOT_MARK_OR_CLOCK = re.compile(r"( bot| [\dlo]+s)+$")
_ADJECTIVES = (
    "bold brave brisk calm deft eager fair keen lucky merry quick quiet sharp sly swift wise"
)
_ANIMALS = "badger crane finch fox hare heron ibis lynx marten moth otter owl panda seal tiger wren"
_MADE_UP = re.compile(rf"({_ADJECTIVES})-({_ANIMALS})-\d+".replace(" ", "|"))


def checked_name(text: str) -> str:
    """The name as it is stored and shown."""
    if character := first_acting_character(text.strip()):
        raise Reason.BAD_NAME(
            "a name is plain text, and can't hold {character}: leave it out", character=character
        )
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > _LONGEST_NAME:
        raise Reason.BAD_NAME(
            "that name is too long: keep it within {most} characters", most=_LONGEST_NAME
        )
    if unknown := [each for each in name if unicodedata.category(each) == "Cn"]:
        character = f"U+{ord(unknown[0]):04X}"
        raise Reason.BAD_NAME(
            "{character} is not a known character: leave it out", character=character
        )
    if not set(_kinds(visible(folded(name)))) & set("LNS"):
        raise Reason.BAD_NAME("a name needs at least one letter, digit or symbol")
    if _kinds(name).startswith("M") or "M" * (_MOST_STACKED_MARKS + 1) in _kinds(name):
        raise Reason.BAD_NAME(
            "accents must follow a letter, {most} at most: take some off", most=_MOST_STACKED_MARKS
        )
    if _imitates_a_seat(name):
        raise Reason.BAD_NAME(
            "{typed} looks like a label that tables show, such as free, Bot 1 or (you): "
            "choose another name",
            typed=quoted(name),
        )
    return name


def folded(name: str) -> str:
    """The name without case, form or extra spaces. It is part of Redis keys: never change it."""
    plain = unicodedata.normalize("NFKD", INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def skeletons_of(name: str) -> set[str]:
    """Two names that share a skeleton look alike, either as written or in lower case."""
    shapes = (_BOT_MARK_OR_CLOCK.sub("", skeleton(each)) for each in (name, folded(name)))
    return {shape.replace(" ", "") for shape in shapes} - {""}


def guest_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective}-{animal}-{secrets.randbelow(100_000)}"


def is_made_up(name: str) -> bool:
    return bool(_MADE_UP.fullmatch(name))


def _imitates_a_seat(name: str) -> bool:
    words = {shape for word in _SEAT_WORDS for shape in skeletons_of(word)}
    marks = words | {shape for level in _BOT_LEVELS for shape in skeletons_of(level)}
    return bool(skeletons_of(name) & words) or any(
        shape.startswith(_TURN_MARKERS)
        or _UNNAMED_SEAT.match(shape)
        or _NEXT_SEAT_OR_CHAT.search(shape)
        or marks.intersection(",".join(_BRACKETED.findall(shape)).replace(" ", "").split(","))
        for shape in (skeleton(name), skeleton(folded(name)))
    )


def _kinds(text: str) -> str:
    """Each character's kind: L for a letter, M for a mark, N for a number, and so on."""
    return "".join(unicodedata.category(each)[0] for each in text)
