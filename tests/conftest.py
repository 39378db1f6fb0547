"""Real servers for any test. Each pytest process has its own."""

import os
from contextlib import ExitStack, suppress

import pytest
import redis

from cardhall_local.redis_program import NoRedis
from cardhall_runtime.store import Store
from tests.support.deployment import Deployment
from tests.support.postgres import PostgresServer
from tests.support.processes import RedisServer, redis_program


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory):
    """No test sees the developer's settings, logins or matches."""
    with pytest.MonkeyPatch.context() as patch:
        with suppress(NoRedis):  # the tests that need one will say so
            patch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{redis_program().parent}")
        for name in [name for name in os.environ if name.startswith("CARDHALL_")]:
            patch.delenv(name)
        patch.setenv("CARDHALL_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def session_redis_url(tmp_path_factory):
    from tests.support.containers import docker_has_redis, redis_in_container  # slow to import

    if docker_has_redis():
        with redis_in_container() as url:
            yield url
    else:
        with RedisServer("redis", tmp_path_factory.mktemp("redis")) as server:
            yield server.url


@pytest.fixture
def redis_url(session_redis_url):
    """An empty Redis."""
    with redis.Redis.from_url(session_redis_url) as client:
        client.flushall()
    return session_redis_url


@pytest.fixture
async def store(redis_url):
    store = Store(redis_url)
    yield store
    await store.close()


@pytest.fixture
def own_redis(tmp_path):
    """A Redis for this test alone, which it may pause or kill."""
    with RedisServer("redis", tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with PostgresServer("postgres", tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database. A test that uses it runs once on each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'archive.sqlite'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def database(database_url):
    from cardhall_matchmaker.database.database import Database  # slow to import

    database = Database(database_url)
    yield database
    await database.close()


@pytest.fixture
def deploy(tmp_path):
    """Starts a Deployment for this test alone, which it may break as it likes."""
    with ExitStack() as stack:
        yield lambda **choices: stack.enter_context(Deployment(tmp_path / "servers", **choices))


@pytest.fixture(scope="session")
def platform(tmp_path_factory):
    """A Deployment that tests share, and so leave running. `address` serves everything."""
    folder = tmp_path_factory.mktemp("platform")
    with Deployment.on_one_address(folder, database="sqlite", durable=False) as shared:
        yield shared
