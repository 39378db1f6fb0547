"""Limits on what one caller may ask of one replica."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cardhall_runtime.errors import AnyCall
from cardhall_text.text import Text

LONGEST_REQUEST_BYTES = 16 * 1024
LONGEST_REQUEST_ID = 64
DEFAULT_PAGE_SIZE = 50
LARGEST_PAGE_SIZE = 200

_BURST_SECONDS = 5
_SLOW_DOWN = Text.of("too many requests: slow down")


def check_request_id(request_id: str) -> None:
    if not 1 <= len(request_id) <= LONGEST_REQUEST_ID:
        raise AnyCall.BAD_REQUEST(
            "request_id must be 1 to {most} characters: "
            "use a new one for each request, and the same one for a retry",
            most=LONGEST_REQUEST_ID,
        )


def page_size(asked: int) -> int:
    if asked < 0:
        raise AnyCall.BAD_REQUEST("page_size can't be negative: use 0 for the default")
    return min(asked or DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE)


class RateLimiter:
    """A token bucket for each caller, kept as the time at which it will be full again."""

    def __init__(self, per_second: float, message: Text = _SLOW_DOWN) -> None:
        self._message = message
        self._cost = 1 / per_second
        self._burst = max(_BURST_SECONDS, self._cost)
        self._refilled_at: dict[str, float] = {}
        self._next_cleanup = 0.0

    def spend(self, caller: str, requests: int = 1) -> None:
        now = time.monotonic()
        if now > self._next_cleanup:
            self._refilled_at = {key: at for key, at in self._refilled_at.items() if at > now}
            self._next_cleanup = now + self._burst
        cost = min(self._cost * requests, self._burst)
        owed = max(self._refilled_at.get(caller, now) - now, 0) + cost
        if owed > self._burst:
            wait = max(owed - self._burst, 0.05)
            raise AnyCall.RATE_LIMITED(self._message, retry_after=wait)
        self._refilled_at[caller] = now + owed


class StreamLimiter:
    def __init__(self, most: int) -> None:
        self._most = most
        self._open: Counter[str] = Counter()

    @contextmanager
    def holding(self, player_id: str) -> Iterator[None]:
        if self._open[player_id] >= self._most:
            raise AnyCall.TOO_MANY_STREAMS(
                "you have {count} streams open: close one first", count=self._most, retry_after=5
            )
        self._open[player_id] += 1
        try:
            yield
        finally:
            self._open[player_id] -= 1
            if not self._open[player_id]:
                del self._open[player_id]
