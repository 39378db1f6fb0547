"""Holds today's code to every release. `make test-compatibility` runs these tests."""

import pytest

from tests.compatibility.releases import RELEASES, install


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return install(request.param)
