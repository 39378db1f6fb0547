"""What makes a request safe to send again."""

import hashlib
import hmac
from typing import Protocol

import msgspec
from pydantic import SecretStr

# How long what a request did is remembered once it is no longer needed for anything else.
RETRY_MS = 10 * 60 * 1000

_MOST_MARKS = 16


class Request(Protocol):
    request_id: str


def mark_of(caller: str, request: Request) -> bytes:
    """Names a request: its id counts only for this caller and this kind of call."""
    return request_mark(caller, type(request).__name__, request.request_id)


def request_mark(caller: str, action: str, request_id: str) -> bytes:
    return hashlib.sha256(f"{caller} {action} {request_id}".encode()).digest()[:12]


def unguessable(secret: SecretStr, seed: bytes) -> bytes:
    """Random to anyone outside, and the same at every replica: a retry makes the same id."""
    return hmac.digest(secret.get_secret_value().encode(), b"matchmaker " + seed, "sha256")


class Marked(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A stored value that knows the last few requests that changed it."""

    marks: list[bytes] = []

    def is_new(self, mark: bytes) -> bool:
        """Whether the request is yet to be done. From now on it counts as done."""
        if mark in self.marks:
            return False
        self.marks = [*self.marks, mark][-_MOST_MARKS:]
        return True
