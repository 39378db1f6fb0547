"""The engine and the matchmaker in one process: `python -m cardhall_local.hall`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardhall_engine.service import open_engine
from cardhall_engine.settings import EngineSettings
from cardhall_matchmaker.service import open_matchmaker
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.server import Service, run_service
from cardhall_runtime.store import REDIS_ERRORS, Store

_RETRY_SECONDS = 0.02


class HallSettings(EngineSettings, MatchmakerSettings):
    pass


@asynccontextmanager
async def open_hall(store: Store, settings: HallSettings) -> AsyncIterator[Service]:
    await _wait_for(store)
    async with open_engine(store, settings) as engine, open_matchmaker(store, settings) as people:
        yield Service({**engine.servicers, **people.servicers}, (*engine.jobs, *people.jobs))


async def _wait_for(store: Store) -> None:
    """Redis starts beside this process, and may still be loading. An open port must mean ready."""
    while True:
        try:
            return await store.check()
        except REDIS_ERRORS:
            await asyncio.sleep(_RETRY_SECONDS)


if __name__ == "__main__":
    run_service(HallSettings, open_hall)
