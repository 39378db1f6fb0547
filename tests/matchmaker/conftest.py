from contextlib import AsyncExitStack

import pytest

from cardhall_engine.service import open_engine
from cardhall_games.registry import all_games
from cardhall_local.hall import CombinedSettings
from cardhall_matchmaker.service import open_matchmaker
from cardhall_runtime.server import serving
from cardhall_runtime.store import Store
from tests.matchmaker.raw_clients import Servers
from tests.support.deployment import Deployment
from tests.support.ports import free_port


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


@pytest.fixture
def quick_polls(monkeypatch):
    """Results, jobs and rounds are taken up sooner, in the servers that `serve` starts."""
    monkeypatch.setattr("cardhall_matchmaker.service._RESULT_POLL_SECONDS", 0.03)
    for module in ("storage.jobs", "tournaments.director"):
        monkeypatch.setattr(f"cardhall_matchmaker.{module}._POLL_SECONDS", 0.03)


@pytest.fixture
async def club(serve, database_url, quick_polls):
    """Servers with a database, of each kind in turn."""
    return await serve(database_url=database_url, seat_seconds=3600, heartbeat_seconds=60)
