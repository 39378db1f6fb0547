"""The server behind `cardhall web`, which hands the terminal's login to a browser."""

import hmac
import os
import secrets
from collections.abc import Callable

import uvloop
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from cardhall_local.errors import PlatformError
from cardhall_local.listeners import open_web_listener
from cardhall_runtime.server import wait_for_stop_signal
from cardhall_runtime.settings import BadSetting, read_settings
from cardhall_web.pages import BUNDLE, why_no_client
from cardhall_web.server import serving_web
from cardhall_web.settings import WebSettings


class OneTimeLogin:
    """Gives a token for a code, once. Browsers keep addresses, so none may hold a token."""

    def __init__(self, token: str) -> None:
        self.code = secrets.token_urlsafe(24)
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = Request(scope).headers.get("cardhall-login-code", "")
        if self._token and hmac.compare_digest(given.encode(), self.code.encode()):
            response = JSONResponse({"token": self._token}, headers={"cache-control": "no-store"})
            self._token = ""
        else:
            response = JSONResponse({"message": "this code is wrong, or has been used"}, 403)
        await response(scope, receive, send)


def serve_browser(api_address: str, token: str, on_ready: Callable[[str], None]) -> None:
    """Serve on loopback until a stop signal. `on_ready` is given the address that logs in.

    Raises PlatformError, a RuntimeError.
    """
    if problem := why_no_client(BUNDLE):
        raise PlatformError(problem)
    try:
        fixed = {"CARDHALL_API_ADDRESS": api_address, "CARDHALL_BEHIND_GATEWAY": "false"}
        settings, _ = read_settings(WebSettings, {**os.environ, **fixed})
    except BadSetting as error:
        raise PlatformError(str(error)) from None
    listener, login = open_web_listener("127.0.0.1", None), OneTimeLogin(token)

    async def serve() -> None:
        async with serving_web(settings, listener.socket, routes={"/local-login": login}):
            on_ready(f"{listener.url}/#login={login.code}")
            await wait_for_stop_signal()

    uvloop.run(serve())
