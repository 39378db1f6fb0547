"""Refusals: a status code, a stable reason, and a sentence that says what to do."""

from datetime import timedelta
from enum import Enum

from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from cardhall.v1.text_pb2 import Phrase
from cardhall_text.languages import ENGLISH, Language
from cardhall_text.phrases import flatten, phrase_of
from cardhall_text.text import Argument, Text

ERROR_DOMAIN = "cardhall"
STATUS_TRAILER = "grpc-status-details-bin"


class Refusal(Exception):
    """Its message is in English. It is translated as it leaves the server."""

    def __init__(self, code: StatusCode, reason: str, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.retry_after = retry_after
        self.phrase: Phrase | None = phrase_of(message)

    @property
    def code_number(self) -> int:
        return int(self.code.value[0])

    def trailers(self, language: Language = ENGLISH) -> tuple[tuple[str, str | bytes], ...]:
        """The rich status, and the bare reason and wait for clients that can't decode it."""
        bare = [("cardhall-reason", self.reason)]
        info = error_details_pb2.ErrorInfo(reason=self.reason, domain=ERROR_DOMAIN)
        details: list[Message] = [info]
        if self.retry_after:
            wait_ms = round(self.retry_after * 1000)
            bare.append(("cardhall-retry-after-ms", str(wait_ms)))
            details.append(error_details_pb2.RetryInfo(retry_delay=timedelta(milliseconds=wait_ms)))
        if self.phrase:
            info.metadata.update(flatten(self.phrase))
            details.append(self.phrase)
        status = status_pb2.Status(code=self.code_number, message=language.say(self.message))
        for detail in details:
            status.details.add().Pack(detail)
        return ((STATUS_TRAILER, status.SerializeToString()), *bare)


class Reasons(Enum):
    """A list of reasons, each with its code and meaning. The API reference is made from these.

    Calling one makes the refusal: `raise Reason.BAD_CHAT("take out {word}", word=word)`. The
    English is a template, never an f-string, because translations are looked up by it.
    """

    def __init__(self, code: StatusCode, meaning: str) -> None:
        self.code = code
        self.meaning = meaning

    def __call__(self, english: str, /, *, retry_after: float = 0, **values: Argument) -> Refusal:
        message = Text.of(english)(**values) if values else english
        return Refusal(self.code, self.name, message, retry_after)


class AnyCall(Reasons):
    """What any call may be refused for."""

    NO_TOKEN = StatusCode.UNAUTHENTICATED, "The call has no bearer token."
    BAD_TOKEN = StatusCode.UNAUTHENTICATED, "The token is wrong, expired or revoked."
    BAD_REQUEST = StatusCode.INVALID_ARGUMENT, "A field is missing, malformed or past its limit."
    BAD_PAGE_TOKEN = StatusCode.INVALID_ARGUMENT, "The page token is not from this list."
    RATE_LIMITED = StatusCode.RESOURCE_EXHAUSTED, "Too many requests; wait as `RetryInfo` says."
    TOO_MANY_STREAMS = StatusCode.RESOURCE_EXHAUSTED, "The player has too many streams open."
    STORAGE_FULL = StatusCode.RESOURCE_EXHAUSTED, "Redis is full; running matches carry on."
    STORAGE_AWAY = StatusCode.UNAVAILABLE, "Redis did not answer; retry with the same request id."
    DATABASE_AWAY = StatusCode.UNAVAILABLE, "The SQL database did not answer; play goes on."
    NO_DATABASE = StatusCode.FAILED_PRECONDITION, "This needs a database, and the server has none."
    SHUTTING_DOWN = StatusCode.UNAVAILABLE, "This replica is stopping; open the stream again."
    STREAM_STALLED = StatusCode.UNAVAILABLE, "The client stopped reading; open the stream again."
    NEWER_DATA = StatusCode.FAILED_PRECONDITION, "A newer Cardhall stored this; it is untouched."
    UNREADABLE_DATA = StatusCode.DATA_LOSS, "What is stored is damaged; it is untouched."
    SERVER_FAULT = StatusCode.INTERNAL, "A bug in the server, which has logged it."


def database_away() -> Refusal:
    return AnyCall.DATABASE_AWAY(
        "the server's database is not answering: play goes on, so try this again later"
    )


def quoted(text: str, longest: int = 40) -> str:
    """A caller's text as it may appear in a sentence: short, with nothing that acts on a screen."""
    return repr(text if len(text) <= longest else text[:longest] + "…")
