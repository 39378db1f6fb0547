"""Sends each request to the bridge or to the pages, and sets what every response carries."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardhall_web.bridge import METHODS, Bridge
from cardhall_web.pages import Pages
from cardhall_web.settings import WebSettings

_SAFETY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",  # an invite's address is all that is needed to join
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_RAW_SAFETY_HEADERS = Headers(_SAFETY_HEADERS).raw
_RESULT_HEADERS = (
    *("cardhall-reason", "cardhall-retry-after-ms"),
    *("trailer-cardhall-reason", "trailer-cardhall-retry-after-ms"),
    *("grpc-status", "grpc-message", "grpc-status-details-bin"),
)
_NO_SUCH_CALL = {"code": "unimplemented", "message": "no such call: admin calls need gRPC"}
_FORWARDED_FOR = b"x-forwarded-for"
_SUBMIT_MOVE = "/cardhall.v1.TableService/SubmitMove"
_DROPPED_FROM_A_MOVE = (_FORWARDED_FOR, b"accept-encoding")  # gzip would lengthen its receipt
_PLAIN_VALUE = re.compile(rb"[ -~]*")  # gRPC can carry nothing else


class WebApp:
    def __init__(
        self, settings: WebSettings, bridge: Bridge, bundle: Path, routes: Mapping[str, ASGIApp]
    ) -> None:
        self._behind_gateway = settings.behind_gateway
        self._bridge = cast(ASGIApp, bridge)
        self._routes: dict[str, ASGIApp] = {"/healthz": PlainTextResponse("ok\n"), **routes}
        self._pages: ASGIApp = GZipMiddleware(Pages(bundle))
        self._calls: ASGIApp = self._call
        if settings.allowed_origins:
            self._calls = CORSMiddleware(
                self._call,
                allow_origins=settings.allowed_origins.split(","),
                allow_methods=["POST"],
                allow_headers=["*"],
                expose_headers=_RESULT_HEADERS,
                max_age=7200,
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_RAW_SAFETY_HEADERS]
            await send(message)

        is_call = scope["path"].startswith(("/cardhall.", "/grpc."))
        app = self._calls if is_call else self._routes.get(scope["path"], self._pages)
        await app(scope, receive, send_safely)

    async def _call(self, scope: Scope, receive: Receive, send: Send) -> None:
        dropped = _DROPPED_FROM_A_MOVE if scope["path"] == _SUBMIT_MOVE else (_FORWARDED_FOR,)
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if name not in dropped and _PLAIN_VALUE.fullmatch(value)
        ]
        headers.append((_FORWARDED_FOR, self._address(scope)))
        app = self._bridge if scope["path"] in METHODS else JSONResponse(_NO_SUCH_CALL, 404)
        await app({**scope, "headers": headers}, receive, send)

    def _address(self, scope: Scope) -> bytes:
        """The player's address. Only the last one in the header is the gateway's own word."""
        claimed = ",".join(Headers(scope=scope).getlist("x-forwarded-for"))
        forwarded = claimed.rpartition(",")[2].strip() if self._behind_gateway else ""
        return (forwarded or scope["client"][0]).encode("unicode_escape")
