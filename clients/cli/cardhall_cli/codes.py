"""Invite codes, as people type or paste them."""

import re
from collections.abc import Sequence

LOBBY_CODE_LENGTH = 6
TOURNAMENT_CODE_LENGTH = 8


def read_code(words: Sequence[str]) -> str:
    """A code that may have been typed with spaces, or pasted as the whole link."""
    typed = " ".join(words).strip()
    _, _, rest = typed.partition("/tournament/" if "/tournament/" in typed else "/join/")
    return re.split(r"[/?#]", rest)[0] or typed


def code_length(typed: str) -> int:
    """What tells a lobby's code, a tournament's and a table's id apart."""
    return sum(map(str.isalnum, typed))
