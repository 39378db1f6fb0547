"""Lengths of time, as people say them and as they type them."""

import re
import unicodedata

from cardhall_cli.text import counted

HOUR = 60 * 60
DAY = 24 * HOUR
LONGEST_CLOCK = 7 * DAY

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": 60, "second": 1}
_WORDS = _UNITS | {"hr": HOUR, "min": 60, "sec": 1}
_SPELLINGS = {  # the longest come first, as the pattern tries them in order
    **{word + ending: seconds for word, seconds in _WORDS.items() for ending in ("s", "")},
    **{word[0]: seconds for word, seconds in _UNITS.items()},
}
_PART = re.compile(rf"\s*(\d{{1,10}}(?:\.\d{{1,3}})?)\s*({'|'.join(_SPELLINGS)})")


def duration(seconds: int) -> str:
    """Such as "90 s", "5 minutes" or "2 days 6 hours": two units at most, rounded down."""
    if seconds < 120:
        return f"{seconds} s"
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // 60
    parts = [(days, "day"), (hours, "hour"), (minutes, "minute"), (seconds % 60, "second")]
    first = next(place for place, (count, _) in enumerate(parts) if count)
    return " ".join(counted(count, unit) for count, unit in parts[first : first + 2] if count)


def read_duration(typed: str) -> int:
    """Seconds, from text such as "90", "5m", "1h30m" or "3 days"."""
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    text += "s" if text.isdecimal() else ""
    if not text or _PART.sub("", text):
        raise ValueError(f"{typed[:40]!r} is not a time such as 90, 5m, 12h or 3d")
    return round(sum(float(count) * _SPELLINGS[unit] for count, unit in _PART.findall(text)))


def read_clock(typed: str) -> int:
    """The time for a move, in seconds; 0 means no clock."""
    if (seconds := read_duration(typed)) > LONGEST_CLOCK:
        raise ValueError(f"the longest clock is {duration(LONGEST_CLOCK)}")
    return seconds
