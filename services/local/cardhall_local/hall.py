"""The engine and the matchmaker in one process: `python -m cardhall_local.hall`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import ClassVar

from cardhall.v1 import internal_pb2
from cardhall_bots.worker.settings import WorkerSettings
from cardhall_engine.service import open_engine
from cardhall_engine.settings import EngineSettings
from cardhall_matchmaker.service import open_matchmaker
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.server import Service, run_service, serving
from cardhall_runtime.settings import Address
from cardhall_runtime.store import REDIS_ERRORS, Store

_RETRY_SECONDS = 0.02


class CombinedSettings(EngineSettings, MatchmakerSettings, WorkerSettings):
    """Includes the worker's, since start-up waits only for this process to accept its settings."""

    has_private_socket: ClassVar[bool] = True

    also_listen: Address | None = None


@asynccontextmanager
async def open_combined(store: Store, settings: CombinedSettings) -> AsyncIterator[Service]:
    await _wait_for(store)
    async with AsyncExitStack() as stack:
        engine = await stack.enter_async_context(open_engine(store, settings))
        matchmaker = await stack.enter_async_context(open_matchmaker(store, settings))
        combined = replace(
            engine,
            servicers={**engine.servicers, **matchmaker.servicers},
            jobs=(*engine.jobs, *matchmaker.jobs),
        )
        if settings.also_listen:
            await stack.enter_async_context(
                serving([_public(combined)], store, settings.also_listen)
            )
        yield combined


def _public(combined: Service) -> Service:
    servicers = {
        service: servicer
        for service, servicer in combined.servicers.items()
        if service.file != internal_pb2.DESCRIPTOR
    }
    return replace(combined, servicers=servicers, jobs=())


async def _wait_for(store: Store) -> None:
    """Wait until Redis has loaded its data, since clients take an open port to mean ready."""
    while True:
        try:
            return await store.check()
        except REDIS_ERRORS:
            await asyncio.sleep(_RETRY_SECONDS)


if __name__ == "__main__":
    run_service(CombinedSettings, open_combined)
