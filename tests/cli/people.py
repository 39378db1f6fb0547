"""Someone at a computer of their own, running `cardhall`."""

import io
import json
import os
import pty
import subprocess
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

import cardhall
from cardhall_cli.main import main
from tests.support.waiting import PATIENCE, wait_until

ONE_DEAL = ("big-two", "--players", "3", "--bots", "easy")
# In one deal, a player may never get a second choice to make.
TWO_DEALS = (*ONE_DEAL, "--set", "deals=2")


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def complaint(self):
        """The one line that a failed command ends with."""
        *earlier, last = self.err.splitlines()
        assert self.status and last.startswith("cardhall: ")
        assert not any(line.startswith("cardhall: ") for line in earlier)
        return last

    def checked(self):
        assert "Traceback" not in self.err and "a bug:" not in self.err, self.err
        return self


class Command:
    """A real process. At a `terminal`, its standard input is one."""

    def __init__(self, words, environment, terminal):
        reading, self._keys = reversed(pty.openpty()) if terminal else os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cardhall_cli", *words],
            env=environment,
            stdin=reading,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # away from the terminal that runs the tests
        )
        os.close(reading)
        self.out, self.err, self._unmatched = [], [], []
        streams = (self.process.stdout, self.out), (self.process.stderr, self.err)
        self._readers = [threading.Thread(target=self._read, args=each) for each in streams]
        for reader in self._readers:
            reader.start()

    def _read(self, stream, lines):
        with stream:
            for line in stream:
                lines.append(line.decode())
                self._unmatched.append(lines[-1])

    def type(self, *lines, end="\n"):
        os.write(self._keys, "".join(line + end for line in lines).encode())

    def expect(self, text):
        """The first line with that text, on either stream, that no earlier call has given."""

        def find():
            ended = not any(reader.is_alive() for reader in self._readers)
            line = next((line for line in self._unmatched if text in line), None)
            assert line or not ended, f"no {text!r} in:\n{''.join(self.out[-30:] + self.err)}"
            return line

        line = wait_until(find, repr(text))
        self._unmatched.remove(line)
        return line.strip()

    def end_input(self):
        if self._keys is not None:
            os.close(self._keys)
            self._keys = None

    def finish(self):
        status = self.process.wait(2 * PATIENCE)
        self.end_input()
        for reader in self._readers:
            reader.join()
        return CommandResult(status, "".join(self.out), "".join(self.err)).checked()


class Person:
    def __init__(self, home, server):
        self.home = home
        self.settings = {"CARDHALL_HOME": str(home), "CARDHALL_SERVER": server}
        self.started = []

    def start(self, *words, terminal=False):
        self.started.append(Command(words, os.environ | self.settings, terminal))
        return self.started[-1]

    def run(self, *words, typed=()):
        command = self.start(*words)
        command.type(*typed)
        command.end_input()
        return command.finish()

    def call(self, *words, typed=()):
        """Like `run`, but in this process, which is far cheaper. Not for typing at a table."""
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            for name, value in ({"GRPC_VERBOSITY": "NONE"} | self.settings).items():
                patch.setenv(name, value)
            patch.setattr(sys, "argv", ["cardhall", *map(str, words)])
            patch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
            with pytest.raises(SystemExit) as ending:
                main()
        return CommandResult(ending.value.code or 0, out.getvalue(), err.getvalue()).checked()

    @property
    def login_file(self):
        (path,) = (self.home / "logins").glob("*.json")
        return path

    @property
    def login(self):
        return json.loads(self.login_file.read_text())

    def client(self):
        """The same player, through the SDK."""
        self.call("whoami")
        return cardhall.Client(self.settings["CARDHALL_SERVER"], token=self.login["token"])
