"""A Redis in a container, where a Docker engine answers."""

import warnings
from contextlib import contextmanager

import docker
import redis
from docker.errors import DockerException
from requests import RequestException

from tests.support.waiting import wait_until

REDIS_IMAGE = "redis:7-bookworm"


def docker_has_redis():
    try:
        engine = docker.from_env()
    except DockerException:
        return False
    try:
        if not engine.images.list(REDIS_IMAGE):
            engine.images.pull(REDIS_IMAGE)
    except (DockerException, RequestException) as error:
        warnings.warn(f"Docker can't get {REDIS_IMAGE}, so Redis runs here: {error}", stacklevel=2)
        return False
    finally:
        engine.close()
    return True


@contextmanager
def redis_in_container():
    from testcontainers.core.container import DockerContainer  # slow to import

    with DockerContainer(REDIS_IMAGE).with_exposed_ports(6379) as container:
        url = f"redis://{container.get_container_host_ip()}:{container.get_exposed_port(6379)}"
        wait_until(lambda: _answers(url), "Redis to answer in its container")
        yield url


def _answers(url):
    try:
        with redis.Redis.from_url(url) as client:
            return client.ping()
    except redis.RedisError:
        return False
