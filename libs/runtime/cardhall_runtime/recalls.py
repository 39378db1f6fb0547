"""How an engine asks the matchmakers for an archived table. It needs no address of theirs.

It publishes `REPLY_CHANNEL RECALL_ID TABLE_ID`. Each matchmaker answers on that channel with a
line, `recalled RECALL_ID OUTCOME`, and then the packed table.
"""

import hmac
from enum import StrEnum

from pydantic import SecretStr

# Without this key there is no archive, and nobody would answer.
HAS_ARCHIVE = "{hall}:has-archive"


class Outcome(StrEnum):
    FOUND = "found"
    ABSENT = "absent"
    AWAY = "away"


def recall_channel(internal_secret: SecretStr) -> str:
    """Each deployment has its own, since a Redis's numbered databases share their channels."""
    key = internal_secret.get_secret_value().encode()
    return f"recalls:{hmac.digest(key, b'recalls', 'sha256').hex()[:12]}"
