import pytest

from tests.engine.driver import driving
from tests.support.deployment import Deployment


def _without_workers(folder, database=None):
    settings = {"HEARTBEAT_SECONDS": 60, "CODE_TRIES": 10**6, "PASSWORD_TRIES": 3}
    choices = {"workers": 0, "database": database, "durable": False, "settings": settings}
    return Deployment.on_one_address(folder, **choices)


@pytest.fixture(scope="session")
def without_workers(tmp_path_factory):
    """Bots' tasks stay in the broker, to be read.

    It has no archive, which would take the driver's players, who have no accounts, for deleted.
    """
    with _without_workers(tmp_path_factory.mktemp("guarantees")) as shared:
        yield shared


@pytest.fixture(scope="session")
def with_database(tmp_path_factory):
    with _without_workers(tmp_path_factory.mktemp("guarantees"), "sqlite") as shared:
        yield shared


@pytest.fixture
async def hall(without_workers):
    async with driving(without_workers) as driver:
        yield driver
