import os

import pytest

from tests.compose.stack import ROOT, Stack
from tests.support.ports import free_port


@pytest.fixture(scope="session")
def stack(_private_environment):
    """Every test leaves it running, with one replica of each service."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("COMPOSE_")]:
            patch.delenv(name)
        # The scripts in deploy/ must find this project too, and never a developer's own.
        patch.setenv("COMPOSE_PROJECT_NAME", "cardhall-test")
        patch.setenv("COMPOSE_FILE", str(ROOT / "docker-compose.yml"))
        patch.setenv("COMPOSE_DISABLE_ENV_FILE", "true")
        patch.setenv("CARDHALL_PORT", f"127.0.0.1:{free_port()}")
        stack = Stack(ROOT, build=True)
        stack.stop()  # whatever a killed run left
        try:
            stack.start()
            yield stack
        finally:
            stack.stop()


@pytest.fixture
def client(stack):
    with stack.guest() as client:
        yield client


@pytest.fixture
def changed(stack):
    """A MonkeyPatch. Afterwards the stack is brought back to how it was."""
    with pytest.MonkeyPatch.context() as patch:
        yield patch
    stack.up(engine=1, matchmaker=1, bots=1, web=1)
