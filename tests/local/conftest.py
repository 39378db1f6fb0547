import subprocess
import sys

import pytest

from tests.support.processes import environment_with

_HOLD = """
import sys, pathlib
from cardhall_local.lease import hold
with hold(pathlib.Path(sys.argv[1]), lambda question: False) as lease:
    print(lease.address, flush=True)
    sys.stdin.read()
"""
_SERVE = "from cardhall_local.serve import app; app()"


@pytest.fixture
def home(tmp_path):
    """Too long to hold a socket, and awkward for a shell, a URL and Redis's own syntax."""
    return tmp_path / ('it\'s a "long" näme #%20 ' * 6).strip()


@pytest.fixture
def launch():
    started = []

    def launch(program, *arguments, **settings):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", program, *map(str, arguments)]
        environment = environment_with({"WORKER_PROCESSES": 1, **settings})
        started.append(subprocess.Popen(command, text=True, env=environment, **pipes))
        return started[-1]

    yield launch
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def terminal(launch, home):
    """Starts a process that holds the platform until its input ends, and prints the address."""
    return lambda: launch(_HOLD, home)


@pytest.fixture
def serve(launch, home):
    return lambda *flags, **settings: launch(_SERVE, "--data", home, *flags, **settings)
