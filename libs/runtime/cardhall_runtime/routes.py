"""Binds an object's methods to a service of the protos, and turns what they raise into statuses.

A method is named like its RPC, in snake case:

    async def submit_move(self, request, call: Call) -> Response
    async def watch(self, request, stream: Stream) -> None
    async def play(self, stream: Stream) -> None
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, NoReturn

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardhall_runtime.calls import CALLER_LANGUAGE, Call, Context, Stream, parse_request
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.limits import check_request_id
from cardhall_runtime.logs import log
from cardhall_runtime.metrics import CALL_SECONDS, REFUSALS, STREAMS
from cardhall_runtime.store import refusal_for
from cardhall_text.text import Text

Method = Callable[..., Awaitable[Any]]
Explain = Callable[[BaseException], Refusal | None]

_SHUTTING_DOWN = Text.of("this server is restarting: open the stream again")


class Router:
    def __init__(self) -> None:
        self._streams: set[Stream] = set()
        self._draining = False

    def handlers(
        self, service: ServiceDescriptor, servicer: object, explain: Explain
    ) -> dict[str, Any]:
        return {
            rpc.name: self._handler(rpc, getattr(servicer, _snake_case(rpc.name)), explain)
            for rpc in service.methods
        }

    def drain(self) -> None:
        """End every stream, or gRPC would wait its whole grace period. Clients reconnect."""
        self._draining = True
        for stream in self._streams:
            stream.cut_off(AnyCall.SHUTTING_DOWN(_SHUTTING_DOWN))

    def _handler(self, rpc: MethodDescriptor, method: Method, explain: Explain) -> Any:
        # Handlers take and give bytes, so that a malformed request gets a refusal of ours.
        kind = GetMessageClass(rpc.input_type)
        seconds, streams = cache(CALL_SECONDS.labels), cache(STREAMS.labels)
        has_request_id = "request_id" in rpc.input_type.fields_by_name

        async def unary(data: bytes, context: Context) -> bytes:
            started, request, call = time.perf_counter(), None, Call(context)
            try:
                CALLER_LANGUAGE.set(call.language())
                request = parse_request(kind, data)
                if has_request_id:
                    check_request_id(request.request_id)  # type: ignore[attr-defined]
                response: Message = await method(request, call)
                return response.SerializeToString()
            except Exception as error:
                await _refuse(context, error, explain, rpc, request)
            finally:
                seconds(rpc.name).observe(time.perf_counter() - started)

        async def streaming(data: Any, context: Context) -> None:
            request = None
            try:
                CALLER_LANGUAGE.set(Call(context).language())
                if not rpc.client_streaming:
                    request = parse_request(kind, data)
                with streams(rpc.name).track_inprogress():
                    await self._run_stream(method, request, context)
            except Exception as error:
                await _refuse(context, error, explain, rpc, request)

        if rpc.client_streaming:
            return grpc.stream_stream_rpc_method_handler(streaming)
        if rpc.server_streaming:
            return grpc.unary_stream_rpc_method_handler(streaming)
        return grpc.unary_unary_rpc_method_handler(unary)

    async def _run_stream(self, method: Method, request: Message | None, context: Context) -> None:
        if self._draining:
            raise AnyCall.SHUTTING_DOWN(_SHUTTING_DOWN)
        scope = asyncio.timeout(None)
        stream = Stream(context, scope)
        self._streams.add(stream)
        try:
            async with scope:
                await (method(stream) if request is None else method(request, stream))
        except TimeoutError as error:
            raise stream.cut_off_by or error from None
        finally:
            self._streams.remove(stream)
            await stream.close()


async def _refuse(
    context: Context,
    error: BaseException,
    explain: Explain,
    rpc: MethodDescriptor,
    request: Message | None,
) -> NoReturn:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    about = {name: getattr(request, name, None) for name in ("table_id", "request_id")}
    refusal = error if isinstance(error, Refusal) else explain(error) or refusal_for(error)
    if refusal:
        # The message isn't logged, because it may name a hidden card.
        log.debug("call refused", method=rpc.name, reason=refusal.reason, **about)
    else:
        log.error("call failed", method=rpc.name, exc_info=error, **about)
        refusal = AnyCall.SERVER_FAULT("the server hit a bug, and has logged it: tell the operator")
    REFUSALS.labels(refusal.reason).inc()
    language = CALLER_LANGUAGE.get()
    await context.abort(refusal.code, language.say(refusal.message), refusal.trailers(language))


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()
