"""The ways in which the platform is hurt. Each ends with every process started again."""

import os
import signal
import time
from contextlib import suppress


class Faults:
    def __init__(self, rng, servers):
        self._rng, self._servers = rng, servers
        self._deployment, self._relays = servers.deployment, servers.relays

    def plan(self, count):
        """Every kind comes once before any comes again."""
        kinds = [getattr(self, name) for name in vars(Faults) if name[0] != "_" and name != "plan"]
        planned = []
        while len(planned) < count:
            planned += self._rng.sample(kinds, len(kinds))
        return planned[:count]

    def kill_an_engine(self):
        self._rng.choice(self._deployment.engines).restart()

    def kill_a_matchmaker(self):
        self._rng.choice(self._deployment.matchmakers).restart()

    def kill_a_bridge(self):
        self._rng.choice(self._servers.webs).restart()

    def kill_the_gateway(self):
        self._servers.gateway.restart()

    def kill_a_worker(self):
        self._rng.choice(self._deployment.workers).restart()

    def kill_a_workers_child(self):
        for pid in self._rng.choice(self._deployment.workers).children():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def kill_redis(self):
        self._deployment.redis.restart()

    def pause_redis(self):
        """Sometimes for longer than the servers wait, so that scripts run after they gave up."""
        self._deployment.redis.pause()
        time.sleep(self._rng.uniform(0.5, 4))
        self._deployment.redis.resume()

    def kill_the_database(self):
        """It stays down for a while, so that matches end meanwhile."""
        self._deployment.postgres.kill()
        time.sleep(self._rng.uniform(0.5, 3))
        self._deployment.postgres.start()

    def lose_replies_from_the_database(self):
        self._lose_replies(self._relays.database)

    def wipe_the_broker(self):
        broker = self._deployment.broker
        self._rng.choice((broker.client.flushall, broker.restart))()

    def wipe_the_script_cache(self):
        self._deployment.redis.client.script_flush()

    def cut_connections(self):
        self._rng.choice(self._relays.for_clients).cut()

    def lose_replies_to_clients(self):
        self._lose_replies(self._rng.choice(self._relays.engines + self._relays.matchmakers))

    def lose_replies_from_the_gateway(self):
        self._lose_replies(self._relays.gateway)

    def lose_replies_from_redis(self):
        self._lose_replies(self._relays.redis)

    def _lose_replies(self, relay):
        """Requests are carried out, and the connection is cut before anyone hears so."""
        relay.losing_replies = True
        time.sleep(self._rng.uniform(0.2, 0.8))
        relay.cut()
