"""Invite codes."""

import unicodedata

# No two of these look or sound alike, and with no vowels they spell no words.
_ALPHABET = "CFHJKLMQRWXY234679"
# The two differ, so that a code can't be both, and a client can tell which it has.
LOBBY_CODE_LENGTH = 6
TOURNAMENT_CODE_LENGTH = 8
# Letters that are in no code, each mapped to the one that it sounds like when read aloud.
_MISHEARD = str.maketrans("NSAUBDEGPTVZ", "MFKQCCCCCCCC")


def code_from(randomness: bytes, length: int = LOBBY_CODE_LENGTH) -> str:
    number, base = int.from_bytes(randomness), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def read_code(text: str) -> str:
    """The code that someone meant, whatever its case, spaces and hyphens."""
    plain = unicodedata.normalize("NFKC", text).upper()
    return "".join(each for each in plain if each.isalnum()).translate(_MISHEARD)
