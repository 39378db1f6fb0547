"""Runs the web service on a port, with a clean stop."""

import asyncio
import gc
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path

import uvicorn
import uvloop
from starlette.types import ASGIApp

from cardhall_runtime.logs import configure_logs, log
from cardhall_runtime.metrics import serve_metrics
from cardhall_runtime.server import CannotListen, wait_for_stop_signal
from cardhall_runtime.settings import BadSetting, load_settings
from cardhall_runtime.tuning import raise_open_files_limit, tune_process
from cardhall_web.app import WebApp
from cardhall_web.bridge import Bridge
from cardhall_web.channels import ChannelPool
from cardhall_web.metrics import REGISTRY, UP
from cardhall_web.pages import BUNDLE, why_no_client
from cardhall_web.settings import WebSettings

_GRACE_SECONDS = 3
_IDLE_SECONDS = 75  # longer than a turn, so that a move needs no new connection
_COLLECTION_SECONDS = 5 * 60


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The caller decides when to stop."""
        return nullcontext()


@asynccontextmanager
async def serving_web(
    settings: WebSettings,
    listener: socket.socket,
    *,
    bundle: Path = BUNDLE,
    routes: Mapping[str, ASGIApp] | None = None,
) -> AsyncIterator[None]:
    """Serve for the length of the block. `routes` adds handlers for single addresses."""
    channels = ChannelPool(settings.api_address)
    bridge = Bridge(channels, settings)
    config = uvicorn.Config(
        WebApp(settings, bridge, bundle, routes or {}),
        # httptools halves a call's cost, but needs the gateway to limit and clean the headers.
        http="httptools" if settings.behind_gateway else "h11",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # an address may hold an invite code
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([listener]))
    jobs = [asyncio.create_task(job) for job in (bridge.overload.run(), _collect_garbage())]
    try:
        with UP.track_inprogress():
            yield
    finally:
        for job in jobs:
            job.cancel()
        server.should_exit = True
        bridge.drain()
        await running
        await channels.close()


async def _collect_garbage() -> None:
    """uvicorn leaves each closed connection as a cycle, which only a full collection frees."""
    while True:
        await asyncio.sleep(_COLLECTION_SECONDS)
        gc.collect()


def run_web(listener: socket.socket | None = None) -> None:
    """Be a process that serves until it is told to stop."""

    async def serve(settings: WebSettings, listener: socket.socket) -> None:
        async with serving_web(settings, listener):
            tune_process()
            log.info("listening", port=listener.getsockname()[1])
            await wait_for_stop_signal()

    raise_open_files_limit()
    try:
        settings = load_settings(WebSettings)
        configure_logs(settings.log_level)
        if settings.metrics_address:
            serve_metrics(settings.metrics_address, REGISTRY)
        if problem := why_no_client(BUNDLE):
            log.warning("serving only the API", problem=problem)
        uvloop.run(serve(settings, listener or _listen(settings.web_listen)))
    except (BadSetting, CannotListen) as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, BadSetting) else 1)


def _listen(address: str) -> socket.socket:
    host, _, port = address.rpartition(":")
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), int(port)), family=family)
    except OSError:
        problem = "the port is busy, or the address isn't this machine's"
        raise CannotListen(f"can't listen on {address}: {problem}") from None
