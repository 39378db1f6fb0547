"""What the client raises, and how it is read from a failed call."""

from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from cardhall.v1.play_pb2 import Refusal


class CardhallError(Exception):
    """A request failed. `reason` is a stable code to act on, and `message` a sentence to show."""

    def __init__(self, code: StatusCode, reason: str, message: str, retry_after: float = 0) -> None:
        super().__init__(code, reason, message, retry_after)
        self.code = code
        self.reason = reason
        self.message = message
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.message


class BadRequest(CardhallError):
    """The server could not read the request: an unknown game, option or card, say."""


class Refused(CardhallError):
    """The request is not allowed as things stand: an illegal move, a full table, a taken name."""


class StalePrompt(Refused):
    """The prompt was already answered, or its time ran out."""


class NotFound(CardhallError):
    """There is no such table, lobby, ticket or player."""


class Unauthenticated(CardhallError):
    """The token or the password is missing, wrong or no longer good."""


class PermissionDenied(CardhallError):
    """This player may not do that."""


class LimitReached(CardhallError):
    """One of the server's limits was met. If `retry_after` is above 0, wait so many seconds."""


class Unavailable(CardhallError):
    """The server stayed out of reach for `patience` seconds. The request may have been done."""


class ClearTextWarning(UserWarning):
    """A password is about to go to another machine without TLS."""


_KINDS: dict[StatusCode, type[CardhallError]] = {
    StatusCode.INVALID_ARGUMENT: BadRequest,
    StatusCode.OUT_OF_RANGE: BadRequest,
    StatusCode.FAILED_PRECONDITION: Refused,
    StatusCode.ALREADY_EXISTS: Refused,
    StatusCode.ABORTED: Refused,
    StatusCode.NOT_FOUND: NotFound,
    StatusCode.UNAUTHENTICATED: Unauthenticated,
    StatusCode.PERMISSION_DENIED: PermissionDenied,
    StatusCode.RESOURCE_EXHAUSTED: LimitReached,
    StatusCode.UNAVAILABLE: Unavailable,
}
_CODES = {code.value[0]: code for code in StatusCode}
# With no reason attached, these come from gRPC or a gateway, and mean that the connection broke.
_BROKEN = {
    StatusCode.UNAVAILABLE,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
    StatusCode.INTERNAL,
    StatusCode.UNKNOWN,
}


def error_for(code: StatusCode, reason: str, message: str, retry_after: float = 0) -> CardhallError:
    kind = StalePrompt if reason == "STALE_PROMPT" else _KINDS.get(code, CardhallError)
    return kind(code, reason, message, retry_after)


def unreachable(why: str, code: StatusCode = StatusCode.UNAVAILABLE) -> Unavailable:
    return Unavailable(code, "UNREACHABLE", f"can't reach the server: {why}")


def from_refusal(refusal: Refusal) -> CardhallError:
    code = _CODES.get(refusal.code, StatusCode.UNKNOWN)
    return error_for(code, refusal.reason, refusal.message, refusal.retry_after_ms / 1000)


def from_call(failure: grpc.RpcError) -> CardhallError:
    status = _rich_status(failure)
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    for detail in status.details:
        with suppress(DecodeError):
            detail.Unpack(retry if detail.Is(retry.DESCRIPTOR) else info)
    if info.reason:
        # Not the call's own code, which is CANCELLED if a gateway reset the stream after its end.
        code = _CODES.get(status.code, StatusCode.UNKNOWN)
        return error_for(
            code, info.reason, status.message, retry.retry_delay.ToMilliseconds() / 1000
        )
    code, message = failure.code(), failure.details() or ""
    return unreachable(message, code) if code in _BROKEN else error_for(code, code.name, message)


def _rich_status(failure: grpc.RpcError) -> Any:
    trailers: Any = failure.trailing_metadata() or ()
    try:
        return status_pb2.Status.FromString(dict(iter(trailers))["grpc-status-details-bin"])
    except (KeyError, DecodeError):
        return status_pb2.Status()
