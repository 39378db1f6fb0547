"""The SDK's calls and retries over the browser's protocol, in which `Play` is three calls."""

import asyncio
from contextlib import aclosing, contextmanager

import grpc
import pyqwest

from benchmarks.browser_players import BrowserConnection, Refused
from cardhall import AsyncClient
from cardhall._errors import from_call, unreachable
from cardhall._transport import AsyncTransport
from cardhall.v1 import play_pb2 as pb
from cardhall_runtime.errors import Refusal

_CALL_SECONDS = 10
_NETWORK_ERRORS = (OSError, pyqwest.ReadError, pyqwest.WriteError, pyqwest.RemoteProtocolError)


class _Pipe:
    """Stands in for the SDK's own. Any failure but a refusal breaks it, and the SDK reopens it."""

    def __init__(self, connection, method, request):
        self._connection = connection
        self._incoming = asyncio.Queue()
        path = _path(method)
        if isinstance(request, pb.PlayRequest):  # `Watch` numbers its fields as `Play` does
            path, request = "TableService/Watch", request.open
            self._table_id = request.table_id
        self._tasks = [asyncio.create_task(self._read(path, request, method.response))]

    async def receive(self, seconds):
        try:
            async with asyncio.timeout(seconds):
                return await self._incoming.get()
        except TimeoutError:
            return unreachable("it fell silent")

    def send(self, request):
        self._tasks.append(asyncio.create_task(self._ask(request)))

    def close(self):
        for task in self._tasks:
            task.cancel()

    async def _read(self, path, request, response_type):
        try:
            with _as_grpc_errors():
                async with aclosing(
                    self._connection.stream(path, request, response_type)
                ) as stream:
                    async for message in stream:
                        self._incoming.put_nowait(message)
            self._incoming.put_nowait(unreachable("it hung up"))
        except grpc.RpcError as failure:
            self._incoming.put_nowait(from_call(failure))

    async def _ask(self, request):
        is_move = request.HasField("move")
        asked, name = (request.move, "SubmitMove") if is_move else (request.take_seat, "TakeSeat")
        asked.table_id = self._table_id
        reply = pb.Reply(request_id=asked.request_id)
        try:
            answer_type = getattr(pb, f"{name}Response")
            answer = await _call(self._connection, f"TableService/{name}", asked, answer_type)
            if is_move:
                reply.receipt.CopyFrom(answer.receipt)
        except grpc.RpcError as failure:
            error = from_call(failure)
            if error.reason == "UNREACHABLE":
                self._incoming.put_nowait(error)
                return
            reply.refusal.code, reply.refusal.reason = error.code.value[0], error.reason
        self._incoming.put_nowait(pb.PlayResponse(reply=reply))


class _Transport(AsyncTransport):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._by_token = {}

    async def call(self, method, request, headers, _seconds):
        return await _call(self._connection(headers), _path(method), request, method.response)

    def open(self, method, request, headers):
        return _Pipe(self._connection(headers), method, request)

    async def close(self):
        for connection in self._by_token.values():
            await connection.close()

    def _connection(self, headers):
        token = dict(headers).get("authorization", "").removeprefix("Bearer ")
        if token not in self._by_token:
            self._by_token[token] = BrowserConnection(self._target, token)
        return self._by_token[token]


class BrowserClient(AsyncClient):
    _transport = _Transport


def _path(method):
    return method.path.removeprefix("/cardhall.v1.")


async def _call(connection, path, request, response_type):
    with _as_grpc_errors():
        async with asyncio.timeout(_CALL_SECONDS):
            return await connection.call(path, request, response_type)


@contextmanager
def _as_grpc_errors():
    try:
        yield
    except Refused as error:
        code = grpc.StatusCode[error.code.upper().replace("CANCELED", "CANCELLED")]
        trailers = Refusal(code, error.reason, str(error)).trailers() if error.reason else ()
        raise _failure(code, error, trailers) from None
    except _NETWORK_ERRORS as error:
        raise _failure(grpc.StatusCode.UNAVAILABLE, error) from None


def _failure(code, error, trailers=()):
    return grpc.aio.AioRpcError(code, grpc.aio.Metadata(), grpc.aio.Metadata(*trailers), str(error))
