"""A whole Cardhall of real processes on loopback, for tests, the fault harness and benchmarks."""

import secrets
import shutil
import tempfile
from pathlib import Path

from tests.support.postgres import PostgresServer
from tests.support.processes import RedisServer, Service, Worker

# Limits that a suite on one address would meet, and pauses that would only slow it.
TEST_SETTINGS = {
    "BOT_PAUSE_MS": 0,
    "REQUESTS_PER_SECOND": 100_000,
    "GUESTS_PER_HOUR": 1_000_000,
    "OVERLOAD_MS": 0,
    "TABLES_PER_PLAYER": 100_000,
    "WORKER_PROCESSES": 1,
}


class Deployment:
    """Starts on entering, and kills everything on leaving.

    `settings` are CARDHALL_* variables without the prefix, for every process. `halls` are engine
    and matchmaker in one process, so that one address serves everything. `redis_url` names a
    state Redis to use in place of a private one. `database` is "sqlite", "postgres" for a
    private server, a URL, or None. Logs are kept in `folder`, if one is given.
    """

    def __init__(
        self,
        folder=None,
        *,
        engines=1,
        matchmakers=1,
        workers=1,
        halls=0,
        settings=None,
        redis_url=None,
        database=None,
        durable=True,
    ):
        self._temporary = folder is None
        self.folder = Path(folder or tempfile.mkdtemp(prefix="cardhall-"))
        self.folder.mkdir(parents=True, exist_ok=True)
        self.internal_secret = secrets.token_hex()
        self.admin_secret = secrets.token_hex()
        self.redis = None if redis_url else RedisServer("redis", self.folder, durable=durable)
        self.redis_url = redis_url or self.redis.url
        self.postgres, self.database_url = None, database
        if database == "postgres":
            self.postgres = PostgresServer("postgres", self.folder, durable=durable)
            self.database_url = self.postgres.url
        elif database == "sqlite":
            self.database_url = f"sqlite:///{self.folder / 'archive.sqlite'}"
        self.broker = RedisServer("broker", self.folder)
        self.engines = self._services("engine", "cardhall_engine", engines)
        self.matchmakers = self._services("matchmaker", "cardhall_matchmaker", matchmakers)
        self.halls = self._services("hall", "cardhall_local.hall", halls)
        self.workers = [Worker(f"worker-{number}", self.folder) for number in range(workers)]
        self._configure({name.upper(): value for name, value in (settings or {}).items()})

    @classmethod
    def on_one_address(cls, folder=None, **choices):
        return cls(folder, engines=0, matchmakers=0, halls=1, **choices)

    @property
    def address(self):
        """Where every public service is served."""
        return self.halls[0].address

    @property
    def engine_target(self):
        """A gRPC target that names every engine."""
        addresses = [each.address for each in (*self.engines, *self.halls)]
        return f"ipv4:{','.join(addresses)}" if len(addresses) > 1 else "".join(addresses)

    @property
    def services(self):
        return [*self.engines, *self.matchmakers, *self.halls, *self.workers]

    @property
    def processes(self):
        return [*filter(None, [self.redis, self.postgres]), self.broker, *self.services]

    def start(self):
        try:
            for process in self.processes:
                process.start(wait=not isinstance(process, Service))
            for service in self.services:
                service.wait_until_healthy()
        except BaseException:
            self.close()
            raise
        return self

    def close(self):
        for process in reversed(self.processes):
            process.kill()
        if self.postgres:
            self.postgres.close()
        if self._temporary:
            shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()

    def _services(self, name, module, count):
        return [Service(f"{name}-{number}", self.folder, module) for number in range(count)]

    def _configure(self, chosen):
        for_all = {"BROKER_URL": self.broker.url, "ENGINE_ADDRESS": self.engine_target}
        for_servers = {
            "REDIS_URL": self.redis_url,
            "INTERNAL_SECRET": self.internal_secret,
            "ADMIN_SECRET": self.admin_secret,
            **({"DATABASE_URL": self.database_url} if self.database_url else {}),
        }
        for service in self.services:
            private = {} if isinstance(service, Worker) else for_servers
            service.settings |= TEST_SETTINGS | for_all | private | chosen
