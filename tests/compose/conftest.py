import pytest

from tests.compose.stack import running_stack


@pytest.fixture(scope="session")
def stack(_private_environment):
    """Every test leaves it running, with one replica of each service."""
    with running_stack("cardhall-test", OVERLOAD_MS=0) as stack:
        yield stack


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
