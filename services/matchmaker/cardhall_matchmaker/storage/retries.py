"""Makes requests idempotent, so that a client can safely send one again."""

import hashlib
import hmac
from typing import Protocol

import msgspec
from pydantic import SecretStr

# How long a finished lobby, ticket or logout is kept, so that a retry gets the same answer.
RETRY_MS = 10 * 60 * 1000

_MOST_REMEMBERED = 16


class RetriableRequest(Protocol):
    request_id: str


def hash_request(caller: str, request: RetriableRequest) -> bytes:
    """Identifies a request. Two callers, or two kinds of call, may use the same request id."""
    return hash_action(caller, type(request).__name__, request.request_id)


def hash_action(caller: str, action: str, request_id: str) -> bytes:
    return hashlib.sha256(f"{caller} {action} {request_id}".encode()).digest()[:12]


def keyed_hash(secret: SecretStr, seed: bytes) -> bytes:
    """Bytes for an id that outsiders can't guess, and that a retry gets at any replica."""
    return hmac.digest(secret.get_secret_value().encode(), b"matchmaker " + seed, "sha256")


class Deduplicated(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A stored value that remembers the last few requests that changed it."""

    request_hashes: list[bytes] = msgspec.field(default_factory=list, name="marks")

    def is_new(self, request_hash: bytes) -> bool:
        """Whether the request is seen for the first time. This also remembers it."""
        if request_hash in self.request_hashes:
            return False
        self.request_hashes = [*self.request_hashes, request_hash][-_MOST_REMEMBERED:]
        return True
