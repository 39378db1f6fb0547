"""Whether players can reach the platform."""

import asyncio
from http.client import HTTPException
from urllib.request import ProxyHandler, build_opener

from cardhall_runtime.logs import log

_TIMEOUT_SECONDS = 1


class GatewayCheck:
    """The engine asks the gateway itself. Closed streams prove nothing: a player can close them."""

    def __init__(self, health_url: str) -> None:
        self._url = health_url
        self._opener = build_opener(ProxyHandler({}))
        self._was_up = True

    async def is_up(self) -> bool:
        problem = await asyncio.to_thread(self._ask)
        if problem and self._was_up:
            log.warning("clocks wait: CARDHALL_GATEWAY_HEALTH_URL does not answer", error=problem)
        elif not problem and not self._was_up:
            log.info("clocks run: the gateway is back")
        self._was_up = not problem
        return self._was_up

    def _ask(self) -> str:
        try:
            self._opener.open(self._url, timeout=_TIMEOUT_SECONDS).close()
        except (OSError, HTTPException) as error:
            return str(error) or type(error).__name__
        return ""
