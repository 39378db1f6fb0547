"""Players who call as the browser client does: Connect over HTTP/1.1, with `Watch` for updates."""

import random
import struct
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from json import loads

from pyqwest import Client, HTTPTransport, HTTPVersion

from benchmarks.players import REQUEST_IDS, Connection, Style
from cardhall.v1 import play_pb2
from cardhall.v1.cards_pb2 import Extras

# The browser client asks for these, and for a suggestion, as a `Style` with no `choose` does.
EXTRAS = Extras(details=True, movements=True, picking=True, you=True, presence=True)

_FRAME_HEAD = struct.Struct(">BI")
_END_OF_STREAM = 2
# Chromium sends these with every call, and the servers must read them all.
_CHROMIUM_HEADERS = {
    "accept": "*/*",
    "accept-encoding": "gzip, deflate",
    "accept-language": "en",
    "connect-protocol-version": "1",
    "user-agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
}


class Refused(Exception):
    """A Connect error. `reason` is Cardhall's own, if it gave one."""

    def __init__(self, error: dict[str, str], reason: str) -> None:
        super().__init__(f"{error.get('code')} {reason}: {error.get('message')}")
        self.code = error.get("code")
        self.reason = reason


class BrowserConnection(Connection):
    def __init__(self, address: str, token: str = "") -> None:
        self._origin = f"http://{address}"
        self._transport = HTTPTransport(http_version=HTTPVersion.HTTP1, enable_otel=False)
        self._client = Client(self._transport)
        self._headers = _CHROMIUM_HEADERS | {"origin": self._origin}
        if token:
            self._headers["authorization"] = f"Bearer {token}"

    async def close(self) -> None:
        await self._transport.aclose()

    async def call(self, path: str, request, response_type):
        if "request_id" in request.DESCRIPTOR.fields_by_name and not request.request_id:
            request.request_id = next(REQUEST_IDS)
        headers = self._headers_for(request, "application/proto") | {"connect-timeout-ms": "10000"}
        answer = await self._client.post(self._url(path), headers, request.SerializeToString())
        if answer.status != 200:
            raise _refusal(answer.status, answer.headers, answer.content)
        return response_type.FromString(answer.content)

    async def stream(self, path: str, request, response_type) -> AsyncIterator:
        headers = self._headers_for(request, "application/connect+proto")
        message = request.SerializeToString()
        body = _FRAME_HEAD.pack(0, len(message)) + message
        async with self._client.stream("POST", self._url(path), headers, body) as answer:
            if answer.status != 200:
                raise _refusal(answer.status, answer.headers, b"")
            async for flags, message in _frames(answer.content):
                if not flags & _END_OF_STREAM:
                    yield response_type.FromString(message)
                elif "error" in (end := loads(message)):
                    reasons = end.get("metadata", {}).get("cardhall-reason", [])
                    raise Refused(end["error"], "".join(reasons))

    async def play(self, table_id: str, style: Style, on_move: Callable[[float], None]) -> None:
        """A round trip runs from sending a move to its reply."""
        is_seated, answered = False, ""
        watch = self.stream("TableService/Watch", style.watching(table_id), play_pb2.WatchResponse)
        async with aclosing(watch):
            async for message in watch:
                update = message.update
                if not is_seated and update.HasField("table"):
                    is_seated = True
                    await self._take_seat(table_id, update.table.commitment)
                if update.prompt.id and update.prompt.id != answered:
                    answered = update.prompt.id
                    request = await style.answer(update)
                    request.table_id = table_id
                    sent_at = time.perf_counter()
                    await self.call("TableService/SubmitMove", request, play_pb2.SubmitMoveResponse)
                    on_move(1000 * (time.perf_counter() - sent_at))

    async def _take_seat(self, table_id: str, commitment: str) -> None:
        request = play_pb2.TakeSeatRequest(
            table_id=table_id, commitment=commitment, randomness=random.randbytes(16).hex()
        )
        await self.call("TableService/TakeSeat", request, play_pb2.TakeSeatResponse)

    def _url(self, path: str) -> str:
        return f"{self._origin}/cardhall.v1.{path}"

    def _headers_for(self, request, content_type: str) -> dict[str, str]:
        headers = self._headers | {"content-type": content_type}
        if table_id := getattr(request, "table_id", ""):
            headers["cardhall-table"] = table_id
        return headers


def _refusal(status: int, headers, body: bytes) -> Refused:
    """The gateway's own answers, such as a 503 when it has no web service, are not in JSON."""
    is_json = body and headers.get("content-type") == "application/json"
    error = loads(body) if is_json else {"code": "unavailable", "message": f"HTTP {status}"}
    return Refused(error, headers.get("trailer-cardhall-reason", ""))


async def _frames(chunks: AsyncIterator[bytes]) -> AsyncIterator[tuple[int, bytes]]:
    data = b""
    async for chunk in chunks:
        data += chunk
        while len(data) >= _FRAME_HEAD.size:
            flags, size = _FRAME_HEAD.unpack_from(data)
            if len(data) < (end := _FRAME_HEAD.size + size):
                break
            yield flags, data[_FRAME_HEAD.size : end]
            data = data[end:]
