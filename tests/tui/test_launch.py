"""The `cardhall` command itself, on a terminal."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

import pytest
from textual import events

from cardhall_cli.tui.pages.home import HomePage
from tests.support.waiting import eventually


def on_a_terminal(*arguments, quit_at=None):
    """Gives the exit status, and all that was written."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "cardhall_cli", *arguments]
    environment, written = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(
        command, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
    ) as client:
        os.close(theirs)
        try:
            with suppress(OSError):  # how Linux says that the other end has closed
                while more := os.read(ours, 1 << 16):
                    written += more
                    if quit_at and quit_at.encode() in written:
                        os.write(ours, b"q")
                        quit_at = None
            return client.wait(), written.decode()
        finally:
            client.kill()
            os.close(ours)


def test_quitting_says_how_to_resume(platform):
    status, written = on_a_terminal(
        "play", "end320", "--server", platform.address, quit_at="Your turn"
    )
    assert status == 0
    assert "to carry on, run: cardhall resume " in written.splitlines()[-1]


def test_an_unknown_game_ends_in_one_line_and_status_2(platform):
    status, written = on_a_terminal("play", "kanhoo9", "--server", platform.address)
    assert status == 2
    assert "kanhoo9" in written.splitlines()[-1]
    assert "Traceback" not in written


@pytest.mark.parametrize("where", ["key handler", "worker"])
async def test_a_bug_ends_the_app_without_textuals_traceback(run, monkeypatch, capfd, where):
    """That traceback shows the token. `CardhallApp` prevents it by overriding a private method."""

    def fail(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(HomePage, "accepts", fail)
    with pytest.raises(ZeroDivisionError):
        async with run() as player:
            await player.see("Pick a game")
            if where == "worker":
                player.app.screen.run_worker(fail, thread=True)
            else:
                player.app.post_message(events.Key("x", "x"))
            await eventually(lambda: player.app.return_code is not None)
    assert isinstance(player.app.session.failure, ZeroDivisionError)
    assert "Traceback" not in "".join(capfd.readouterr())
