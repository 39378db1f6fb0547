"""The connection to the state Redis: one server or a cluster, as the URL says."""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster

from cardhall_runtime.batcher import Argument, Batcher, client_options
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.scripts import Script, ShardScript
from cardhall_runtime.settings import BadSetting

# Redis Cluster hash tags. They are part of stored keys, so their number can never change.
SHARDS = tuple(f"{{s{number}}}" for number in range(32))

REDIS_ERRORS = (exceptions.RedisError, exceptions.RedisClusterException)

_OLDEST_REDIS = 7
_TIMEOUT = 3.0
_PING_AFTER_SECONDS = 2.0
_RECONNECT_PAUSE = 0.2
_TEMPORARY_ERRORS = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ClusterError,
    exceptions.RedisClusterException,
    exceptions.ReadOnlyError,
    exceptions.AskError,
    exceptions.TryAgainError,
)
_TEMPORARY_REPLIES = ("MISCONF", "BUSY", "NOREPLICAS", "MASTERDOWN")


def shard_of(name: str) -> str:
    return SHARDS[zlib.crc32(name.encode()) % len(SHARDS)]


def refusal_for(error: BaseException) -> Refusal | None:
    """What to tell a caller about an error from Redis, unless it is a bug of ours."""
    if not isinstance(error, REDIS_ERRORS):
        return None
    if isinstance(error, exceptions.OutOfMemoryError):
        return AnyCall.STORAGE_FULL(
            "the server is full: running matches carry on, so try again later", retry_after=30
        )
    if isinstance(error, _TEMPORARY_ERRORS) or str(error).startswith(_TEMPORARY_REPLIES):
        return AnyCall.STORAGE_AWAY("the server's storage is not answering: try again")
    return None


class Store:
    def __init__(self, url: str) -> None:
        options = client_options(_TIMEOUT)
        scheme, _, rest = url.partition("://")
        self.redis: Redis | RedisCluster
        self._scripts: Batcher | RedisCluster
        try:
            if scheme.endswith("+cluster"):
                plain_url = f"{scheme.removesuffix('+cluster')}://{rest}"
                self.redis = self._scripts = RedisCluster.from_url(
                    plain_url, max_connections=2**16, require_full_coverage=False, **options
                )
            else:
                pool = BlockingConnectionPool.from_url(url, timeout=_TIMEOUT, **options)
                self.redis = Redis.from_pool(pool)
                self._scripts = Batcher(url, _TIMEOUT)
        except (ValueError, TypeError, exceptions.RedisClusterException):
            raise BadSetting("CARDHALL_REDIS_URL: is not a URL that Redis accepts") from None

    async def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        return await script.run(self._scripts.execute_command, keys, *args)

    async def run_on_every_shard(
        self, script: ShardScript, names: Sequence[str], *args: Argument
    ) -> list[Any]:
        """Run a script on each shard's keys of these names. A failure gives an error."""

        async def run_on(*shards: str) -> list[Any]:
            keys = [f"{shard}:{name}" for shard in shards for name in names]
            try:
                return list(await self.run(script, keys, *args, len(names)))
            except Exception as error:  # the other shards' replies hold leases, so keep them
                return [error] * len(shards)

        if isinstance(self.redis, RedisCluster):
            return [reply for [reply] in await asyncio.gather(*map(run_on, SHARDS))]
        return await run_on(*SHARDS)

    async def check(self) -> None:
        """Raises one of REDIS_ERRORS if Redis is away, and BadSetting if it is too old."""
        # A script's flags came with Redis 7, so running one tests the version too.
        try:
            await self.run(_PROBE, [f"{SHARDS[0]}:probe"])
        except exceptions.ResponseError as error:
            if "Error compiling script" not in str(error):
                raise
            message = f"CARDHALL_REDIS_URL: Redis must be version {_OLDEST_REDIS} or later"
            raise BadSetting(message) from None

    async def memory(self) -> dict[str, dict[str, Any]]:
        """What INFO says of memory: by primary in a cluster, and under "" for one server."""
        if not isinstance(self.redis, RedisCluster):
            return {"": await self.redis.info("memory")}
        await self.redis.initialize()
        return {
            node.name: await self.redis.info("memory", target_nodes=node)
            for node in self.redis.get_primaries()
        }

    async def listen(
        self, channel: str, on_message: Callable[[bytes], None], on_connect: Callable[[], None]
    ) -> None:
        """Subscribe for ever. Messages sent before each call of `on_connect` may have been lost."""
        while True:
            try:
                await self._listen_until_lost(channel, on_message, on_connect)
            except (*REDIS_ERRORS, OSError) as error:
                log.debug("subscription lost", error=str(error))
            except Exception:
                log.exception("a notice could not be handled", channel=channel)
            await asyncio.sleep(_RECONNECT_PAUSE)

    async def _listen_until_lost(
        self, channel: str, on_message: Callable[[bytes], None], on_connect: Callable[[], None]
    ) -> None:
        if isinstance(self.redis, RedisCluster):
            await self.redis.initialize()
        pubsub = self.redis.pubsub()
        try:
            await pubsub.subscribe(channel)
            pinged = False
            while (message := await pubsub.get_message(timeout=_PING_AFTER_SECONDS)) or not pinged:
                pinged = not message
                if not message:
                    await pubsub.ping()
                elif message["type"] == "message":
                    on_message(message["data"])
                elif message["type"] == "subscribe":
                    on_connect()
        finally:
            await pubsub.aclose()

    async def close(self) -> None:
        if isinstance(self._scripts, Batcher):
            await self._scripts.close()
        await self.redis.aclose()


_PROBE = Script("cardhall_runtime", "probe")
