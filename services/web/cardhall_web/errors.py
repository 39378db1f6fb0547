"""Turns a gRPC status into a Connect error with the same code, sentence, details and trailers."""

from collections.abc import Iterable
from typing import Any

import grpc
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.request import RequestContext
from google.rpc import status_pb2
from protobuf import wkt

from cardhall_runtime.errors import Refusal

Context = RequestContext[Any, Any]
Metadata = Iterable[tuple[str, str | bytes]]

_DETAILS = "grpc-status-details-bin"
# A two-way stream that the gateway resets ends with one of the last two.
_BROKEN = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED, grpc.StatusCode.INTERNAL)
_CODES = {code.value[0]: code for code in grpc.StatusCode}
_UNREACHABLE = "the server can't be reached: retry with the same request id"


def from_status(error: grpc.aio.AioRpcError, context: Context) -> ConnectError:
    trailers = dict(tuple(error.trailing_metadata() or ()))
    if error.code() in _BROKEN and _DETAILS not in trailers:
        # gRPC's own sentence names private addresses.
        return ConnectError(Code.UNAVAILABLE, _UNREACHABLE)
    return _error(error.code(), error.details() or "", trailers.items(), context)


def from_refusal(refusal: Refusal, context: Context) -> ConnectError:
    return _error(refusal.code, refusal.message, refusal.trailers(), context)


def own_metadata(metadata: Metadata) -> dict[str, str]:
    """Leaves out what belongs to gRPC or to a proxy."""
    return {name: str(value) for name, value in metadata if name.startswith("cardhall-")}


def _error(
    code: grpc.StatusCode, message: str, trailers: Metadata, context: Context
) -> ConnectError:
    context.response_trailers.update(own_metadata(trailers))
    status = status_pb2.Status.FromString(dict(trailers).get(_DETAILS, b""))
    details = [wkt.Any(type_url=each.type_url, value=each.value) for each in status.details]
    if status.code:  # the call's own is CANCELLED if the gateway reset it after its end
        code = _CODES[status.code]
    same_code = Code.CANCELED if code == grpc.StatusCode.CANCELLED else Code[code.name]
    return ConnectError(same_code, message, details)


class ForgetTracebacks:
    """An interceptor. connectrpc keeps a call's error in a frame of the error's own traceback.

    That cycle would hold all of a closed stream in memory until the next full collection.
    """

    async def on_start(self, _context: Context, /) -> None:
        pass

    async def on_end(self, _token: None, _context: Context, error: Exception | None, /) -> None:
        if isinstance(error, ConnectError):  # any other is a bug, whose traceback is logged
            error.__traceback__ = error.__cause__ = error.__context__ = None
