"""Runs services on a gRPC port, with health checks, reflection and a clean stop."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import grpc
import uvloop
from google.protobuf.descriptor import ServiceDescriptor
from google.rpc import error_details_pb2  # noqa: F401 (reflection then knows the error details)
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from cardhall.v1 import (
    admin_pb2,
    games_pb2,
    lobbies_pb2,
    matches_pb2,
    play_pb2,
    players_pb2,
    queue_pb2,
    reviews_pb2,
    seasons_pb2,
    tournaments_pb2,
)
from cardhall_runtime.background import repeat
from cardhall_runtime.logs import configure_logs, log
from cardhall_runtime.metrics import REDIS_UP, serve_metrics
from cardhall_runtime.routes import Explain, Router
from cardhall_runtime.settings import BadSetting, ServerSettings, load_settings
from cardhall_runtime.store import REDIS_ERRORS, Store
from cardhall_runtime.tuning import raise_open_files_limit, tune_process

Settings = TypeVar("Settings", bound=ServerSettings)

PUBLIC_SERVICES = tuple(
    service
    for module in (
        games_pb2,
        players_pb2,
        matches_pb2,
        lobbies_pb2,
        queue_pb2,
        play_pb2,
        reviews_pb2,
        tournaments_pb2,
        seasons_pb2,
        admin_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
)

_GRACE_SECONDS = 3
_HEALTH_SECONDS = 1
SERVER_OPTIONS = (
    ("grpc.so_reuseport", 0),  # or a second server would share a busy port in silence
    ("grpc.max_receive_message_length", 1024 * 1024),
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.keepalive_timeout_ms", 15_000),
    ("grpc.keepalive_permit_without_calls", 1),
    # Clients are told to ping no more than every 10 s; half of that allows for jitter.
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.http2.bdp_probe", 0),  # messages are small, so its pings buy nothing
    ("grpc.enable_channelz", 0),  # nothing reads its statistics
)


class CannotListen(Exception):
    pass


@dataclass(frozen=True)
class Service:
    servicers: Mapping[ServiceDescriptor, object]
    jobs: Sequence[Callable[[], Coroutine[Any, Any, None]]] = ()  # run for as long as it serves
    explain: Explain = lambda error: None  # gives the refusal for an error of the service's own


@asynccontextmanager
async def serving(
    services: Sequence[Service], store: Store, listen: str, *, behind_gateway: bool = False
) -> AsyncIterator[int]:
    """Serve for the length of the block, and give the port."""
    server, router = grpc.aio.server(options=SERVER_OPTIONS), Router()
    names = []
    for service in services:
        for descriptor, servicer in service.servicers.items():
            handlers = router.handlers(descriptor, servicer, service.explain)
            # A generic handler is faster: gRPC scans all registered methods on every call.
            by_name = grpc.method_handlers_generic_handler(descriptor.full_name, handlers)
            server.add_generic_rpc_handlers([by_name])
            names.append(descriptor.full_name)
    if behind_gateway:  # one replica answers for the whole platform
        names = [service.full_name for service in PUBLIC_SERVICES]
    readiness = _Readiness(store, names)
    health_pb2_grpc.add_HealthServicer_to_server(readiness.servicer, server)
    reflection.enable_server_reflection(
        [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    try:
        port = server.add_insecure_port(listen)
    except RuntimeError:
        message = f"can't listen on {listen}: the port is busy, or the address isn't this machine's"
        raise CannotListen(message) from None
    await readiness.check()
    await server.start()
    jobs = [asyncio.create_task(job()) for service in services for job in service.jobs]
    jobs.append(asyncio.create_task(repeat(readiness.check, every=_HEALTH_SECONDS)))
    try:
        yield port
    finally:
        await readiness.servicer.enter_graceful_shutdown()
        router.drain()
        await server.stop(_GRACE_SECONDS)
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)


class _Readiness:
    def __init__(self, store: Store, names: Sequence[str]) -> None:
        self.servicer = health.aio.HealthServicer()
        self._store = store
        self._names = ("", *names)
        self._ready: bool | None = None

    async def check(self) -> None:
        try:
            await self._store.check()
            problem = ""
        except REDIS_ERRORS as error:
            problem = str(error) or type(error).__name__
        ready = not problem
        if ready == self._ready:
            return
        self._ready = ready
        REDIS_UP.set(ready)
        if problem:
            log.warning("not ready: Redis is away", error=problem)
        else:
            log.info("ready")
        statuses = health_pb2.HealthCheckResponse
        for name in self._names:
            await self.servicer.set(name, statuses.SERVING if ready else statuses.NOT_SERVING)


async def wait_for_stop_signal() -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await stop.wait()


def run_service(
    kind: type[Settings],
    open_service: Callable[[Store, Settings], AbstractAsyncContextManager[Service]],
) -> None:
    """Be a process that serves one service until it is told to stop."""

    async def serve(settings: Settings) -> None:
        store = Store(settings.redis_url.get_secret_value())
        async with (
            open_service(store, settings) as service,
            serving(
                [service], store, settings.listen, behind_gateway=settings.behind_gateway
            ) as port,
        ):
            tune_process()
            log.info("listening", port=port)
            await wait_for_stop_signal()
        await store.close()

    raise_open_files_limit()
    try:
        settings = load_settings(kind)
        configure_logs(settings.log_level)
        if settings.metrics_address:
            serve_metrics(settings.metrics_address)
        uvloop.run(serve(settings))
    except (BadSetting, CannotListen) as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, BadSetting) else 1)
