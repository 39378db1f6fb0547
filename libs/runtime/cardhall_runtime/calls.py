"""One gRPC call, as a service's method sees it."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message

from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.limits import LONGEST_REQUEST_BYTES
from cardhall_text.languages import ENGLISH, Language, best_language
from cardhall_text.text import Text

Request = TypeVar("Request", bound=Message)
Context = grpc.aio.ServicerContext[bytes, bytes]

# The language of the call that is being served, for code that doesn't have the `Call`.
CALLER_LANGUAGE = ContextVar("caller_language", default=ENGLISH)

_BROKEN = Text.of("the stream broke: open it again")


def parse_request(kind: type[Request], data: bytes) -> Request:
    if len(data) > LONGEST_REQUEST_BYTES:
        raise AnyCall.BAD_REQUEST(
            "the request is {size} bytes: keep it within {most}",
            size=len(data),
            most=LONGEST_REQUEST_BYTES,
        )
    try:
        return kind.FromString(data)
    except DecodeError:
        name = kind.DESCRIPTOR.full_name
        raise AnyCall.BAD_REQUEST("the request is not a valid {name}", name=name) from None


class Call:
    def __init__(self, context: Context) -> None:
        self._context = context

    def header(self, name: str) -> str:
        """The last header of that name, which is the one that a gateway adds."""
        metadata: Any = self._context.invocation_metadata() or ()
        return next((str(value) for key, value in reversed(metadata) if key == name), "")

    def bearer(self) -> str:
        scheme, _, token = self.header("authorization").strip().partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise AnyCall.NO_TOKEN('this call needs the header "authorization: Bearer TOKEN"')
        return token.strip()

    def language(self) -> Language:
        return best_language(self.header("accept-language"))

    def peer(self) -> str:
        return self._context.peer()


class Stream(Call):
    """A call that answers with many messages."""

    def __init__(self, context: Context, scope: asyncio.Timeout) -> None:
        super().__init__(context)
        self._scope = scope
        self.cut_off_by: Refusal | None = None
        self.is_open = True
        self._headers: asyncio.Future[None] | None = None
        self._on_close: list[Callable[[], None]] = []

    async def send(self, message: Message | bytes) -> None:
        data = message if isinstance(message, bytes) else message.SerializeToString()
        try:
            if not self._headers:
                # Shielded: if cancelled, gRPC sends the headers twice and then loses the status.
                self._headers = asyncio.ensure_future(self._context.send_initial_metadata(()))
            if not self._headers.done():
                await asyncio.shield(self._headers)
            await self._context.write(data)
        except grpc.aio.BaseError:
            raise AnyCall.STREAM_STALLED(_BROKEN) from None

    async def receive(self, kind: type[Request]) -> Request | None:
        """The client's next message, or None once it has finished sending."""
        try:
            data = await self._context.read()
        except grpc.aio.BaseError:
            raise AnyCall.STREAM_STALLED(_BROKEN) from None
        return parse_request(kind, data) if isinstance(data, bytes) else None

    def cut_off(self, refusal: Refusal) -> None:
        """End the stream from outside its handler, whatever that is waiting for."""
        if self.is_open and not self.cut_off_by:
            self.cut_off_by = refusal
            self._scope.reschedule(0)

    def on_close(self, callback: Callable[[], None]) -> None:
        self._on_close.append(callback)

    async def close(self) -> None:
        """Wait for the headers to go, since gRPC can send the status only after them."""
        self.is_open = False
        while self._on_close:
            self._on_close.pop()()
        if self._headers and not self._headers.done():
            await asyncio.wait([self._headers])
