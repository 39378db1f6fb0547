"""The gateway and the web service as compose runs them, but as processes on loopback."""

import os
import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from cardhall_local.child import Child
from tests.support.ports import free_port
from tests.support.processes import Process, Service, sum_samples

_CONFIG = Path(__file__).parents[2] / "deploy" / "haproxy.cfg"


class Web(Service):
    def __init__(self, name, folder):
        super().__init__(name, folder, "cardhall_web")
        self.settings |= {"WEB_LISTEN": self.settings.pop("LISTEN"), "BEHIND_GATEWAY": "true"}
        self.settings["OVERLOAD_MS"] = 0

    def healthy(self):
        try:
            return self.metric("cardhall_web_up") == 1
        except OSError:
            return False


class Gateway(Process):
    """HAProxy with deploy/haproxy.cfg, in which only the addresses are changed.

    Each engine and matchmaker is a pair: the address that calls go to, and that of its metrics.
    The `webs` are pointed at this gateway, and must be started before it is waited for.
    """

    def __init__(self, name, folder, *, engines, matchmakers, webs):
        super().__init__(name, folder)
        self.bots_address = f"127.0.0.1:{free_port()}"
        self.metrics_address = f"127.0.0.1:{free_port()}"
        self.health_url = f"http://{self.metrics_address}/alive"
        self._sockets = tempfile.TemporaryDirectory()  # a socket's path must be short
        self._socket = Path(self._sockets.name) / "api.sock"
        self._servers = {
            "engine": list(map(_grpc_server, engines)),
            "matchmaker": list(map(_grpc_server, matchmakers)),
            "web": [web.address for web in webs],
        }
        for web in webs:
            web.settings["API_ADDRESS"] = f"unix:{self._socket}"

    def healthy(self):
        """True once it has a server for each backend that has any."""
        try:
            metrics = httpx.get(f"http://{self.metrics_address}/metrics", trust_env=False).text
        except httpx.TransportError:
            return False
        backends = [backend for backend, servers in self._servers.items() if servers]
        return all(
            sum_samples(metrics, "haproxy_backend_active_servers", proxy=backend)
            for backend in backends
        )

    def _spawn(self):
        program = shutil.which("haproxy", path=f"{os.environ['PATH']}:/usr/sbin")
        if not program:
            raise RuntimeError("HAProxy is not installed: run `make haproxy`")
        config = self.log_file.with_suffix(".cfg")
        config.write_text(self._config())
        environment = {"PATH": os.environ["PATH"]}  # a CARDHALL_TLS_CERT would turn TLS on
        return Child([program, "-db", "-f", config], log=self.log_file, environment=environment)

    def _config(self):
        def servers(template):
            listed = enumerate(self._servers[template[1]])
            return "\n    ".join(f"server {template[1]}{number} {each}" for number, each in listed)

        config = _CONFIG.read_text()
        for pattern, replacement in {
            r"^ +(user|group) haproxy\n": "",
            r"^resolvers containers\n( .*\n)+": "",
            r"^ +default-server resolvers .*\n": "",
            r'"\$\{GATEWAY_ADDRESS-\}:50051" v4v6': self.address,
            r"(?<=bind ):50052": self.bots_address,
            r"(?<=bind ):9100": self.metrics_address,
            r"/run/cardhall/api\.sock": str(self._socket),
            r"(?<=http-check connect) port 9100": "",
            r"server-template (\w+) .*": servers,
        }.items():
            config, count = re.subn(pattern, replacement, config, flags=re.MULTILINE)
            assert count, f"{_CONFIG} has nothing like {pattern}"
        return config


def _grpc_server(addresses):
    calls, metrics = addresses
    return f"{calls} proto h2 port {metrics.rpartition(':')[2]}"


@contextmanager
def gateway_for(deployment):
    """Runs a gateway and one web service in front of a deployment, and gives both."""

    def addresses(services):
        return [(each.address, each.metrics_address) for each in (*services, *deployment.halls)]

    web = Web("web", deployment.folder)
    gateway = Gateway(
        "gateway",
        deployment.folder,
        engines=addresses(deployment.engines),
        matchmakers=addresses(deployment.matchmakers),
        webs=[web],
    )
    with web, gateway:
        yield gateway, web
