import pytest

from tests.engine.driver import driving
from tests.support.deployment import Deployment


@pytest.fixture(scope="session")
def without_workers(tmp_path_factory):
    """Bots' tasks stay in the broker, to be read."""
    folder = tmp_path_factory.mktemp("guarantees")
    settings = {"HEARTBEAT_SECONDS": 60, "CODE_TRIES": 10**6, "PASSWORD_TRIES": 3}
    choices = {"workers": 0, "database": "sqlite", "durable": False, "settings": settings}
    with Deployment.on_one_address(folder, **choices) as shared:
        yield shared


@pytest.fixture
async def hall(without_workers):
    async with driving(without_workers) as driver:
        yield driver
