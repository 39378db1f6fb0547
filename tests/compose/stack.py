"""docker-compose.yml, run as a project of its own."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from testcontainers.compose import DockerCompose

import cardhall
from tests.support.ports import free_port
from tests.support.processes import sum_samples

ROOT = Path(__file__).parents[2]

_IS_A_SETTING = re.compile("COMPOSE_|CARDHALL_(?!HOME$)")
_FETCH = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())"
_CONNECT = "import sys, socket; socket.create_connection((sys.argv[1], int(sys.argv[2])), 2)"


def output_of(*command, check=True):
    run = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True)
    assert not (check and run.returncode), run.stderr
    return run.stdout.strip() if check else run


class Stack(DockerCompose):
    @property
    def address(self):
        return f"localhost:{self.get_service_port('gateway', 50051)}"

    def guest(self, **connection):
        client = cardhall.Client(self.address, **connection)
        client.log_in_as_guest()
        return client

    def compose(self, *arguments):
        return output_of(*self.compose_command_property, *arguments)

    def up(self, **replicas):
        scales = (f"--scale={service}={count}" for service, count in replicas.items())
        self.compose("up", "-d", "--wait", *scales)

    def replicas(self, service):
        return self.compose("ps", "-q", service).split()

    def rows(self, query, database="cardhall"):
        return self.compose("exec", "-T", "database", "psql", "-Atc", query, database).split()

    def secret(self, name):
        return self.compose("exec", "-T", "matchmaker", "cat", f"/secrets/servers/{name}")


@contextmanager
def running_stack(project, **settings):
    """Builds and starts it, and then removes it with its data."""
    environment = {k: v for k, v in os.environ.items() if not _IS_A_SETTING.match(k)}
    environment |= {f"CARDHALL_{name}": str(value) for name, value in settings.items()}
    # The scripts in deploy/ must find this project too, and never a developer's own.
    environment |= {
        "CARDHALL_PORT": f"127.0.0.1:{free_port()}",
        "COMPOSE_PROJECT_NAME": project,
        "COMPOSE_FILE": str(ROOT / "docker-compose.yml"),
        "COMPOSE_DISABLE_ENV_FILE": "true",
    }
    with mock.patch.dict(os.environ, environment, clear=True):
        stack = Stack(ROOT, build=True)
        stack.stop()  # whatever a killed run left
        try:
            stack.start()
            yield stack
        finally:
            stack.stop()


def metric_in(container, name, host="127.0.0.1", **labels):
    page = output_of(
        "docker", "exec", container, "python", "-c", _FETCH, f"http://{host}:9100/metrics"
    )
    return sum_samples(page, name, **labels)


def addresses_of(container):
    template = "{{range .NetworkSettings.Networks}}{{.IPAddress}} {{end}}"
    return output_of("docker", "inspect", "-f", template, container).split()


def can_connect(container, host, port):
    command = ("docker", "exec", container, "python", "-c", _CONNECT, host, port)
    return output_of(*command, check=False).returncode == 0
