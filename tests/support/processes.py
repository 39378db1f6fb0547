"""Real servers as processes that can be killed, paused and started again on the same port."""

import json
import os
import signal
import subprocess
import sys
from functools import cache
from http.client import HTTPConnection, HTTPException

import redis
from prometheus_client.parser import text_string_to_metric_families

from cardhall_local.child import Child
from cardhall_local.home import chosen_home
from cardhall_local.redis_program import find_redis
from tests.support.ports import free_port
from tests.support.waiting import wait_until

_STOP_SECONDS = 30


@cache
def redis_program():
    return find_redis(chosen_home())


def environment_with(settings):
    """This process's environment, with no CARDHALL_* variable but `settings`."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("CARDHALL_")}
    return inherited | {f"CARDHALL_{name.upper()}": str(value) for name, value in settings.items()}


def children_of(pid):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = (line.split() for line in listing.splitlines())
    return [int(child) for child, parent, state in rows if int(parent) == pid and state[0] != "Z"]


class Process:
    """It dies with the process that made it. Its log lasts across restarts."""

    def __init__(self, name, folder):
        self.name = name
        self.log_file = folder / f"{name}.log"
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._child = None

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.status is None

    def start(self, wait=True):
        self.kill()
        self._child = self._spawn()
        if wait:
            self.wait_until_healthy()
        return self

    def wait_until_healthy(self):
        def healthy():
            if not self.running:
                raise RuntimeError(f"{self.name} has exited:\n{self.log()[-4000:]}")
            return self.healthy()

        wait_until(healthy, f"{self.name} to be healthy (see {self.log_file})")

    def kill(self):
        """kill -9, of its children too."""
        if self._child:
            self._child.kill()

    def stop(self):
        """SIGTERM. Gives the exit status, which is -9 if it had to be killed after all."""
        self._child.stop(_STOP_SECONDS)
        return self._child.status

    def restart(self, wait=True):
        """kill -9, and start again."""
        self.start(wait)

    def pause(self):
        self._child.signal_group(signal.SIGSTOP)

    def resume(self):
        self._child.signal_group(signal.SIGCONT)

    def children(self):
        return children_of(self.pid)

    def log(self):
        return self.log_file.read_text(errors="replace")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()


class RedisServer(Process):
    """A durable one writes and syncs an append-only file, as in production."""

    def __init__(self, name, folder, *flags, durable=False):
        super().__init__(name, folder)
        self.url = f"redis://{self.address}"
        self.client = redis.Redis.from_url(self.url, socket_timeout=10)
        self.data = folder / name
        self.data.mkdir(exist_ok=True)
        self._flags = [*flags, *(("--appendonly", "yes", "--appendfsync", "always") * durable)]

    def healthy(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def _spawn(self):
        place = ["--bind", "127.0.0.1", "--port", self.port, "--dir", self.data, "--save", ""]
        return Child([*map(str, [redis_program(), *place, *self._flags])], log=self.log_file)


class Service(Process):
    """`python -m MODULE`. A change to `settings` takes effect at the next start."""

    python = sys.executable  # a benchmark may put a release's here

    def __init__(self, name, folder, module):
        super().__init__(name, folder)
        self.module = module
        self.metrics_address = f"127.0.0.1:{free_port()}"
        self.settings = {"LISTEN": self.address, "METRICS_ADDRESS": self.metrics_address}

    def healthy(self):
        try:
            return self.metric("cardhall_redis_up") == 1 and self._listening()
        except (OSError, HTTPException):
            return False

    def metric(self, name, **labels):
        """The sum of the samples that have those labels."""
        connection = HTTPConnection(self.metrics_address, timeout=10)
        try:
            connection.request("GET", "/metrics")
            return sum_samples(connection.getresponse().read().decode(), name, **labels)
        finally:
            connection.close()

    def log_records(self):
        return [json.loads(line) for line in self.log().split("\n")[:-1] if line.startswith("{")]

    def _listening(self):
        connection = HTTPConnection(self.address, timeout=10)
        connection.connect()
        connection.close()
        return True

    def _spawn(self):
        command = [self.python, "-m", self.module]
        # What a killed process leaves in TMPDIR then goes with the logs.
        environment = environment_with(self.settings) | {"TMPDIR": str(self.log_file.parent)}
        return Child(command, log=self.log_file, environment=environment)


class Worker(Service):
    """`children()` are its pool's processes."""

    def __init__(self, name, folder):
        super().__init__(name, folder, "cardhall_bots.worker")

    def _listening(self):
        return True


def sum_samples(exposition, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(exposition)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )
