from contextlib import ExitStack, asynccontextmanager
from itertools import count

import pytest

from cardhall_cli.account import logged_in
from cardhall_cli.requests import Destination
from cardhall_cli.tui.app import CardhallApp
from cardhall_cli.tui.preferences import Preferences, preferences_file
from cardhall_cli.tui.table import key_guard
from tests.tui.player import Player


@pytest.fixture(autouse=True)
def _own_terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(key_guard, "PAUSE_SECONDS", 0)
    with preferences_file().locked():
        preferences_file().write(Preferences(pace="instant", symbols="unicode"))


@pytest.fixture
def new_account(platform):
    profiles = count()
    with ExitStack() as stack:
        yield lambda address=platform.address: stack.enter_context(
            logged_in(Destination(address, profile=f"player-{next(profiles)}"))
        )


@pytest.fixture
def account(new_account):
    return new_account()


@pytest.fixture
def run(account):
    """Runs the real client in an 80x24 terminal, and fails if it met an error."""

    @asynccontextmanager
    async def running(request=None, account=account):
        app = CardhallApp(account, request)
        async with app.run_test(size=(80, 24)) as pilot:
            yield Player(pilot)
        if app.session.failure:
            raise app.session.failure

    return running
