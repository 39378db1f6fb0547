"""What each service of a compose stack uses, and what its metrics say."""

import docker
import httpx

from tests.compose.stack import Stack
from tests.support.processes import sum_samples


class Containers:
    """One replica of each service. Their addresses can be reached only on Linux."""

    def __init__(self, stack: Stack) -> None:
        found = map(docker.from_env().containers.get, stack.compose("ps", "-q").split())
        self._by_service = {each.labels["com.docker.compose.service"]: each for each in found}

    @property
    def gateway_address(self) -> str:
        """Not the published port, which Docker would relay from loopback at a cost in CPU."""
        return f"{self._host('gateway')}:50051"

    def usage(self) -> dict[str, tuple[float, float]]:
        """Seconds of CPU so far, and MB of memory that is not a file's cache, for each service."""
        usage = {}
        for service, container in sorted(self._by_service.items()):
            stats = container.stats(stream=False, one_shot=True)
            memory = stats["memory_stats"]["stats"]
            private = memory["anon" if "anon" in memory else "rss"]  # cgroups v2, or v1
            usage[service] = stats["cpu_stats"]["cpu_usage"]["total_usage"] / 1e9, private / 2**20
        return usage

    def metric(self, service: str, name: str) -> float:
        page = httpx.get(f"http://{self._host(service)}:9100/metrics", trust_env=False, timeout=30)
        return sum_samples(page.text, name)

    def _host(self, service: str) -> str:
        networks = self._by_service[service].attrs["NetworkSettings"]["Networks"]
        return networks[max(networks, key=lambda name: name.endswith("_services"))]["IPAddress"]
