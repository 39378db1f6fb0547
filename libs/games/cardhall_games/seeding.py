"""A table's commitment and its seed, as docs/shuffle.md specifies them."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence

from cardhall_games.options import option_text


def commit_to(
    secret: bytes,
    *,
    table_id: str,
    game: str,
    rules_version: int,
    seats: int,
    options: Mapping[str, object],
) -> str:
    """The hash that is published before any player adds randomness."""
    settings = ",".join(f"{name}={option_text(options[name])}" for name in sorted(options))
    lines = ("cardhall-commitment-1", table_id, game, rules_version, seats, settings, secret.hex())
    return hashlib.sha256("\n".join(map(str, lines)).encode()).hexdigest()


def mix_seed(secret: bytes, *, table_id: str, randomness: Sequence[str]) -> bytes:
    """`randomness` has each seat's text, which is empty for a seat that added none."""
    lines = ("cardhall-seed-1", table_id, *randomness)
    return hmac.digest(secret, "\n".join(lines).encode(), "sha256")
