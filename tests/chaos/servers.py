"""The platform that is hurt: replicas of each service, a gateway, and relays that can misbehave."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.support.deployment import Deployment
from tests.support.gateway import Gateway, Web
from tests.support.relay import Relay


@dataclass
class Relays:
    """Each is named for what it stands in front of."""

    engines: list
    matchmakers: list
    gateway: Relay
    redis: Relay
    database: Relay

    @property
    def for_clients(self):
        return [*self.engines, *self.matchmakers, self.gateway]


@dataclass
class Servers:
    deployment: Deployment
    gateway: Gateway
    webs: list
    relays: Relays

    def log_records(self):
        services = (*self.deployment.services, *self.webs)
        return [record for service in services for record in service.log_records()]


@contextmanager
def running_servers(folder, replicas, engine_module):
    """The first replica of each service goes through a relay or the gateway, and the rest don't."""
    deployment = Deployment(
        folder,
        engines=replicas,
        matchmakers=replicas,
        workers=replicas,
        database="postgres",
        settings={"BEHIND_GATEWAY": "true"},
    )
    with ExitStack() as stack:

        def relay(process):
            return stack.enter_context(Relay(process.address))

        engines = {relay(each): each for each in deployment.engines}
        matchmakers = {relay(each): each for each in deployment.matchmakers}
        webs = [Web(f"web-{number}", deployment.folder) for number in range(replicas)]
        gateway = Gateway(
            "gateway",
            deployment.folder,
            engines=[(way.address, each.metrics_address) for way, each in engines.items()],
            matchmakers=[(way.address, each.metrics_address) for way, each in matchmakers.items()],
            webs=webs,
        )
        others = map(relay, (gateway, deployment.redis, deployment.postgres))
        relays = Relays([*engines], [*matchmakers], *others)

        deployment.matchmakers[0].settings["DATABASE_URL"] = deployment.database_url.replace(
            deployment.postgres.address, relays.database.address
        )
        for server in (deployment.engines[0], deployment.matchmakers[0]):
            server.settings["REDIS_URL"] = f"redis://{relays.redis.address}"
        deployment.workers[0].settings["ENGINE_ADDRESS"] = gateway.bots_address
        for engine in deployment.engines:
            engine.module = engine_module
            engine.settings["GATEWAY_HEALTH_URL"] = gateway.health_url
        for each in (deployment, *webs, gateway):
            stack.enter_context(each)
        yield Servers(deployment, gateway, webs, relays)
