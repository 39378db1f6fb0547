from contextlib import AsyncExitStack

import pytest

import cardhall
from tests.support.relay import Relay


@pytest.fixture
def client(platform):
    with cardhall.Client(platform.address) as client:
        client.log_in_as_guest()
        yield client


@pytest.fixture
async def guest(platform):
    """Makes an asyncio client that is logged in as a new guest."""
    async with AsyncExitStack() as stack:

        async def make(target=platform.address, **connection):
            client = await stack.enter_async_context(cardhall.AsyncClient(target, **connection))
            await client.log_in_as_guest()
            return client

        yield make


@pytest.fixture
def relay(platform):
    with Relay(platform.address) as relay:
        yield relay
