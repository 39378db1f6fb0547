"""Ends this replica's open streams when their token is revoked, at whichever replica."""

from functools import partial

from cardhall_runtime.background import spawn
from cardhall_runtime.calls import Stream
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.tokens import Tokens


def token_revoked() -> Refusal:
    return AnyCall.BAD_TOKEN("this token was revoked: log in again, or start as a new guest")


class TokenStreams:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._open: dict[str, set[Stream]] = {}  # by the token's hash

    def track(self, hashed: str, stream: Stream) -> None:
        streams = self._open.setdefault(hashed, set())
        if stream not in streams:
            streams.add(stream)
            stream.on_close(partial(self._forget, hashed, stream))

    async def listen(self) -> None:
        await self._tokens.subscribe_to_revocations(self._cut_off, on_connect=self._check_all)

    async def check(self, hashed: str) -> None:
        """Ask Redis, since a token also expires, and a notice can be lost."""
        if not await self._tokens.owner(hashed):
            self._cut_off(hashed)

    def _check_all(self) -> None:
        for hashed in self._open:
            spawn(self.check(hashed))

    def _cut_off(self, hashed: str) -> None:
        for stream in self._open.get(hashed, ()):
            stream.cut_off(token_revoked())

    def _forget(self, hashed: str, stream: Stream) -> None:
        self._open[hashed].remove(stream)
        if not self._open[hashed]:
            del self._open[hashed]
