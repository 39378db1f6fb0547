import subprocess

from tests.support.processes import children_of
from tests.support.waiting import wait_until


def descendants_of(pid):
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def _column(name, pid):
    listing = subprocess.run(["ps", "-ww", "-o", f"{name}=", "-p", str(pid)], capture_output=True)
    return listing.stdout.decode().strip()


def is_alive(pid):
    return _column("stat", pid)[:1] not in ("", "Z")


def child_running(pid, words):
    """The child of `pid` whose command has those words."""
    return next((child for child in children_of(pid) if words in _column("args", child)), None)


def wait_until_gone(pids):
    assert pids
    wait_until(lambda: not any(map(is_alive, pids)), "every process to end")
