import pytest

from cardhall_engine.bots import turns
from tests.engine.bot_turns import Engine
from tests.engine.driver import driving
from tests.support.deployment import Deployment


@pytest.fixture(scope="session")
def two_engines(tmp_path_factory):
    # Heartbeats are rare here, since each one would also mend news that failed to arrive.
    settings = {"HEARTBEAT_SECONDS": 60, "SEAT_SECONDS": 600, "TURN_SECONDS": 600}
    folder = tmp_path_factory.mktemp("engines")
    with Deployment(folder, engines=2, matchmakers=0, settings=settings, durable=False) as shared:
        yield shared


@pytest.fixture
async def hall(two_engines):
    async with driving(two_engines) as driver:
        yield driver


@pytest.fixture
async def engine(own_redis, monkeypatch):
    engine = Engine(own_redis.url)
    monkeypatch.setattr(turns, "perf_counter", lambda: engine.now)
    monkeypatch.setattr(turns, "sleep", engine.sleep)
    await engine.free_a_worker()
    yield engine
    await engine.close()
