"""The engine and the matchmaker in one process: `python -m cardhall_local.hall`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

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


class HallSettings(EngineSettings, MatchmakerSettings, WorkerSettings):
    """With the worker's too: nobody waits for a worker, so nobody would hear it complain."""

    also_listen: Address | None = None


@asynccontextmanager
async def open_hall(store: Store, settings: HallSettings) -> AsyncIterator[Service]:
    await _wait_for(store)
    async with AsyncExitStack() as stack:
        engine = await stack.enter_async_context(open_engine(store, settings))
        matchmaker = await stack.enter_async_context(open_matchmaker(store, settings))
        hall = replace(
            engine,
            servicers={**engine.servicers, **matchmaker.servicers},
            jobs=(*engine.jobs, *matchmaker.jobs),
        )
        if settings.also_listen:
            await stack.enter_async_context(serving([_public(hall)], store, settings.also_listen))
        yield hall


def _public(hall: Service) -> Service:
    servicers = {
        service: servicer
        for service, servicer in hall.servicers.items()
        if service.file != internal_pb2.DESCRIPTOR
    }
    return replace(hall, servicers=servicers, jobs=())


async def _wait_for(store: Store) -> None:
    """Redis starts beside this process, and may still be loading. An open port must mean ready."""
    while True:
        try:
            return await store.check()
        except REDIS_ERRORS:
            await asyncio.sleep(_RETRY_SECONDS)


if __name__ == "__main__":
    run_service(HallSettings, open_hall)
