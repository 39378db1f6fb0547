"""Calls and streams that outlast a broken connection."""

import random
import re
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc
from google.protobuf.message import Message

from cardhall._errors import CardhallError, Unauthenticated, Unavailable, from_call
from cardhall._transport import Headers, Pipe, Transport, method_for

Response = TypeVar("Response", bound=Message)

_CALL_SECONDS = 10.0
_SHORTEST_CALL_SECONDS = 5.0
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.05, 1.0
# A limit that asks for a longer wait, or keeps asking, is for the caller to hear of.
_LONGEST_ASKED_WAIT, _LONGEST_THROTTLING = 5.0, 30.0
_MISSED_HEARTBEATS = 3
_SILENCE_BEFORE_FIRST_HEARTBEAT = 15.0
_FITS_A_HEADER = re.compile(r"[!-~]([ -~]{0,1000}[!-~])?")


def new_request_id() -> str:
    return secrets.token_urlsafe(12)


@dataclass
class Link:
    """What all the calls of one client share."""

    transport: Transport
    patience: float
    on_connection: Callable[[bool], None] | None
    language: str = ""
    connected: bool = True

    def __post_init__(self) -> None:
        if self.language and not _FITS_A_HEADER.fullmatch(self.language):
            raise ValueError(f"{self.language[:40]!r} is not a language tag, such as en or zh-Hant")

    def note(self, *, connected: bool) -> None:
        if connected != self.connected:
            self.connected = connected
            if self.on_connection:
                self.on_connection(connected)


class Retries:
    """Decides whether, and when, a request that failed is sent again."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._since: float | None = None
        self._backoff = _FIRST_BACKOFF

    async def wait_or_raise(self, error: CardhallError) -> None:
        patience = self._link.patience
        if isinstance(error, Unavailable):
            self._link.note(connected=False)
        elif 0 < error.retry_after <= _LONGEST_ASKED_WAIT:
            patience = min(patience, _LONGEST_THROTTLING)
        else:
            self._link.note(connected=True)
            raise error from None
        # Jitter keeps a replica's clients from all coming back at the same instant.
        wait = error.retry_after + random.uniform(self._backoff / 2, self._backoff)
        self._backoff = min(self._backoff * 2, _LONGEST_BACKOFF)
        self._since = self._since or time.monotonic()
        if time.monotonic() + wait - self._since > patience:
            raise error from None
        await self._link.transport.sleep(wait)


class Caller:
    """Makes calls with one token."""

    _link: Link
    token: str

    async def _call(self, request: Any, response: type[Response]) -> Response:
        if not getattr(request, "request_id", True):
            request.request_id = new_request_id()
        method, headers = method_for(response), self._headers(getattr(request, "table_id", ""))
        timeout = max(min(self._link.patience, _CALL_SECONDS), _SHORTEST_CALL_SECONDS)
        retries = Retries(self._link)
        while True:
            try:
                answer: Response = await self._link.transport.call(
                    method, request, headers, timeout
                )
            except grpc.RpcError as failure:
                await retries.wait_or_raise(from_call(failure))
            else:
                self._link.note(connected=True)
                return answer

    async def _pages(self, request: Any, response: type[Response]) -> AsyncGenerator[Response]:
        while True:
            page: Any = await self._call(request, response)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def _stream(
        self, response: type[Response], opening: Callable[[], Sequence[Message]], table_id: str = ""
    ) -> "Stream[Response]":
        return Stream(self._link, response, opening, self._headers(table_id))

    def _headers(self, table_id: str) -> Headers:
        headers: Headers = ()
        if self._link.language:
            headers += (("accept-language", self._link.language),)
        if self.token:
            if not _FITS_A_HEADER.fullmatch(self.token):
                code = grpc.StatusCode.UNAUTHENTICATED
                raise Unauthenticated(code, "BAD_TOKEN", "a token is one line of plain ASCII")
            headers += (("authorization", f"Bearer {self.token}"),)
        # An id that doesn't fit names no table, as the server will say.
        if _FITS_A_HEADER.fullmatch(table_id):
            headers += (("cardhall-table", table_id),)
        return headers


class Stream(Generic[Response]):
    """If it breaks or falls silent it is opened again, with whatever `opening` then gives."""

    def __init__(
        self,
        link: Link,
        response: type[Response],
        opening: Callable[[], Sequence[Message]],
        headers: Headers,
    ) -> None:
        self._link, self._method = link, method_for(response)
        self._opening, self._headers = opening, headers
        self._pipe: Pipe | None = None
        self._longest_silence = _SILENCE_BEFORE_FIRST_HEARTBEAT
        self._closed = False

    async def receive(self) -> Response:
        retries = Retries(self._link)
        while True:
            message: Any = await self._open().receive(self._longest_silence)
            if not isinstance(message, CardhallError):
                break
            self._hang_up()
            if not self._closed:
                await retries.wait_or_raise(message)
        if message.heartbeat.interval_ms > 0:
            self._longest_silence = _MISSED_HEARTBEATS * message.heartbeat.interval_ms / 1000
        self._link.note(connected=True)
        response: Response = message
        return response

    def send_if_open(self, message: Message) -> None:
        if self._pipe:
            self._pipe.send(message)

    def close(self) -> None:
        self._closed = True
        self._hang_up()

    def _open(self) -> Pipe:
        if self._closed:
            raise RuntimeError("the stream is closed")
        if not self._pipe:
            first, *others = self._opening()
            self._pipe = self._link.transport.open(self._method, first, self._headers)
            for message in others:
                self._pipe.send(message)
        return self._pipe

    def _hang_up(self) -> None:
        if self._pipe:
            self._pipe.close()
            self._pipe = None
