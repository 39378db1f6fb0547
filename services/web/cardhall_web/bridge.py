"""Passes Connect and gRPC-Web calls on to gRPC. The protos' descriptors give the methods."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardhall.v1 import admin_pb2
from cardhall.v1.play_pb2 import SubmitMoveRequest, SubmitMoveResponse, WatchRequest
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.limits import LONGEST_REQUEST_BYTES
from cardhall_runtime.overload import OVERLOADED_HEADER, Load, OverloadMonitor
from cardhall_runtime.server import PUBLIC_SERVICES
from cardhall_web.channels import ChannelPool, responses
from cardhall_web.errors import Context, ForgetTracebacks, from_refusal, from_status, own_metadata
from cardhall_web.metrics import STREAMS, calls_counter
from cardhall_web.play_streams import PlayStreams
from cardhall_web.settings import WebSettings

METHODS = {
    f"/{service.full_name}/{rpc.name}": rpc
    for service in PUBLIC_SERVICES
    if service.file != admin_pb2.DESCRIPTOR
    for rpc in service.methods
}
LONGEST_BODY_BYTES = 4 * LONGEST_REQUEST_BYTES  # JSON is longer than the message that it holds

_LONGEST_HEADERS_BYTES = 4096
_PASSED_HEADERS = ("authorization", "accept-language", "cardhall-table", "x-forwarded-for")
_LOOP_TURNS_IN_A_CALL = 5
_SHUTTING_DOWN = "this server is restarting: open the stream again"


class Bridge(ConnectASGIApplication[None]):
    def __init__(self, channels: ChannelPool, settings: WebSettings) -> None:
        self.overload = OverloadMonitor(self._probe, settings.overload_ms)
        self._plays = PlayStreams()
        # Only behind a gateway does an engine wait for a Play stream's client before it refuses.
        self._own_handlers: dict[str, Any] = (
            {"Watch": self._watch, "SubmitMove": self._move} if settings.behind_gateway else {}
        )
        self._channels = channels
        self._streams: set[grpc.aio.Call] = set()
        self._draining = False
        super().__init__(
            service=None,
            endpoints=lambda _: {path: self._endpoint(path, rpc) for path, rpc in METHODS.items()},
            codecs=[google_protobuf_binary_codec(), google_protobuf_json_codec()],
            interceptors=[ForgetTracebacks()],
            read_max_bytes=LONGEST_BODY_BYTES,
        )

    @property
    def path(self) -> str:
        return "/"

    def drain(self) -> None:
        """End every stream with a refusal that tells its client to open it again."""
        self._draining = True
        for stream in self._streams:
            stream.cancel()

    async def _probe(self) -> Load:
        """Waits behind other work as often as a call does."""
        for _ in range(_LOOP_TURNS_IN_A_CALL):
            await asyncio.sleep(0)
        return Load(len(self._streams))

    def _endpoint(self, path: str, rpc: MethodDescriptor) -> Any:
        method = partial(
            MethodInfo,
            name=rpc.name,
            service_name=rpc.containing_service.full_name,
            input=GetMessageClass(rpc.input_type),
            output=GetMessageClass(rpc.output_type),
            idempotency_level=IdempotencyLevel.UNKNOWN,
        )
        if rpc.client_streaming:
            return Endpoint.bidi_stream(method(stream_type=StreamType.BIDI_STREAM), _refuse_two_way)
        own = self._own_handlers.get(rpc.name)
        if rpc.server_streaming:
            stream = method(stream_type=StreamType.SERVER_STREAM)
            return Endpoint.server_stream(stream, own or partial(self._stream, path))
        unary = method(stream_type=StreamType.UNARY)
        return Endpoint.unary(unary, partial(own or self._unary, path))

    # When a client goes or its deadline passes, its task is cancelled, and so is the gRPC call.

    async def _unary(self, path: str, request: Message, context: Context) -> Any:
        with self._passing_on(context) as channel:
            start = channel.unary_unary(path, _serialize, context.method.output.FromString)
            notice = ((OVERLOADED_HEADER, "1"),) if self.overload.is_overloaded else ()
            call = start(request, metadata=_metadata(context) + notice)
            response = await call
            context.response_headers.update(own_metadata(await call.initial_metadata()))
            context.response_trailers.update(own_metadata(await call.trailing_metadata()))
            return response

    async def _stream(self, path: str, request: Message, context: Context) -> AsyncIterator[Any]:
        with self._passing_on(context) as channel:
            start = channel.unary_stream(path, _serialize, context.method.output.FromString)
            call = start(request, metadata=_metadata(context))
            with self._streaming(call, context):
                context.response_headers.update(own_metadata(await call.initial_metadata()))
                async for response in responses(call):
                    yield response
                context.response_trailers.update(own_metadata(await call.trailing_metadata()))

    async def _watch(self, request: WatchRequest, context: Context) -> AsyncIterator[Any]:
        with (
            self._passing_on(context) as channel,
            self._plays.open(channel, request, _metadata(context)) as play,
            self._streaming(play.call, context),
        ):
            async for response in play.watch():
                yield response

    async def _move(self, path: str, request: SubmitMoveRequest, context: Context) -> Any:
        if receipt := await self._plays.move(request, _metadata(context)):
            calls_counter(context.method.name, grpc.StatusCode.OK.name).inc()
            return SubmitMoveResponse(receipt=receipt)
        return await self._unary(path, request, context)

    @contextmanager
    def _streaming(self, call: grpc.aio.Call, context: Context) -> Iterator[None]:
        self._streams.add(call)
        try:
            if self._draining:
                call.cancel()
            with STREAMS.labels(context.method.name).track_inprogress():
                yield
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            raise from_refusal(AnyCall.SHUTTING_DOWN(_SHUTTING_DOWN), context) from None
        finally:
            self._streams.remove(call)
            call.cancel()

    @contextmanager
    def _passing_on(self, context: Context) -> Iterator[grpc.aio.Channel]:
        code = grpc.StatusCode.CANCELLED
        try:
            with self._channels.channel() as channel:
                yield channel
            code = grpc.StatusCode.OK
        except grpc.aio.AioRpcError as error:
            code = error.code()
            raise from_status(error, context) from None
        finally:
            calls_counter(context.method.name, code.name).inc()


def _refuse_two_way(_requests: AsyncIterator[Any], _context: Context) -> AsyncIterator[Any]:
    message = "a two-way stream needs gRPC: use Watch and SubmitMove in place of Play"
    raise ConnectError(Code.UNIMPLEMENTED, message)


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()


def _metadata(context: Context) -> tuple[tuple[str, str], ...]:
    passed = tuple(
        (name, value)
        for name, value in context.request_headers.allitems()
        if name in _PASSED_HEADERS
    )
    if sum(len(name) + len(value) for name, value in passed) > _LONGEST_HEADERS_BYTES:
        message = f"the headers are too long: keep them within {_LONGEST_HEADERS_BYTES} bytes"
        raise from_refusal(AnyCall.BAD_REQUEST(message), context)
    return passed
