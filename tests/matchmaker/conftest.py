from contextlib import AsyncExitStack, asynccontextmanager

import pytest
import pytest_asyncio

from cardhall_engine.service import open_engine
from cardhall_games.registry import all_games
from cardhall_local.hall import CombinedSettings
from cardhall_matchmaker.service import open_matchmaker
from cardhall_runtime.server import serving
from cardhall_runtime.store import Store
from tests.matchmaker.raw_clients import Servers
from tests.support.deployment import Deployment
from tests.support.ports import free_port
from tests.support.processes import RedisServer


@pytest.fixture(scope="session")
def replicas(tmp_path_factory):
    """Two matchmaker and two engine processes. No test's table is dealt until its players sit."""
    folder = tmp_path_factory.mktemp("replicas")
    # Streams also refresh at each heartbeat, which would hide a notification that never came.
    settings = {"SEAT_SECONDS": 3600, "HEARTBEAT_SECONDS": 60}
    with Deployment(folder, engines=2, matchmakers=2, settings=settings, durable=False) as running:
        yield running


@pytest.fixture
async def servers(replicas):
    """The replicas, with nothing stored."""
    replicas.redis.client.flushall()
    async with Servers.of(replicas) as servers:
        yield servers
    for matchmaker in replicas.matchmakers:
        assert "call failed" not in matchmaker.log()
        assert "work failed" not in matchmaker.log()


@pytest.fixture
async def serve(own_redis):
    """Runs a matchmaker and an engine in this process, with settings of the test's choosing."""
    async with _in_process(own_redis) as start:
        yield start


@asynccontextmanager
async def _in_process(own_redis):
    all_games()  # or the first call would wait for them, while brief lifetimes run out
    async with AsyncExitStack() as stack:

        async def start(address="", **chosen):
            address, secret = address or f"127.0.0.1:{free_port()}", "the-secret-of-the-admin"
            settings = CombinedSettings(
                **{
                    "redis_url": own_redis.url,
                    "broker_url": f"{own_redis.url}/1",
                    "engine_address": address,
                    "internal_secret": "an-internal-secret",
                    "admin_secret": secret,
                    "requests_per_second": 100_000,
                    "overload_ms": 0,
                }
                | chosen
            )
            store = Store(settings.redis_url.get_secret_value())
            stack.push_async_callback(store.close)
            services = [
                await stack.enter_async_context(open_service(store, settings))
                for open_service in (open_engine, open_matchmaker)
            ]
            await stack.enter_async_context(serving(services, store, address))
            servers = Servers([address], [address], secret, own_redis.client)
            return await stack.enter_async_context(servers)

        start.stop = stack.aclose  # of all that it has started
        yield start


@pytest.fixture
def short_leases(monkeypatch):
    """Interrupted work is retried sooner, in the servers that `serve` starts."""
    for module in ("storage.jobs", "matches.tables", "players.revocations"):
        monkeypatch.setattr(f"cardhall_matchmaker.{module}.LEASE_MS", 300)
    monkeypatch.setattr("cardhall_runtime.ended._LEASE_MS", 300)


@pytest.fixture(scope="module")
def quick_polls():
    """Results, jobs and rounds are taken up sooner, in servers that run in this process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardhall_matchmaker.service._RESULT_POLL_SECONDS", 0.08)
        for module in ("storage.jobs", "tournaments.director"):
            patch.setattr(f"cardhall_matchmaker.{module}._POLL_SECONDS", 0.04)
        yield


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=["sqlite", "postgres"])
async def club(request, tmp_path_factory, quick_polls):
    """Servers in this process, on each kind of database in turn, which a module's tests share."""
    folder = tmp_path_factory.mktemp("club")
    url = f"sqlite:///{folder / 'archive.sqlite'}"
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").new_database()
    with RedisServer("redis", folder, durable=False) as redis:
        async with _in_process(redis) as start:
            yield await start(database_url=url, seat_seconds=3600, heartbeat_seconds=60)
