import json
import os

import pytest
import redis

from tests.compose.stack import ROOT, addresses_of, can_connect, output_of
from tests.support.playing import finish_match
from tests.support.ports import free_port
from tests.support.processes import Worker

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]


def test_a_worker_has_no_route_to_the_state_redis_or_to_an_engine(stack):
    (worker,), (engine,), (state,) = map(stack.replicas, ("bots", "engine", "redis"))
    (state_address,) = addresses_of(state)
    assert can_connect(engine, state_address, 6379)
    assert can_connect(worker, "broker", 6379)
    assert not can_connect(worker, state_address, 6379)
    assert not any(can_connect(worker, address, 50051) for address in addresses_of(engine))


def test_only_the_servers_reach_the_database(stack):
    (address,) = addresses_of(*stack.replicas("database"))
    services = ("matchmaker", "bots", "web")
    reaching = [each for each in services if can_connect(*stack.replicas(each), address, 5432)]
    assert reaching == ["matchmaker"]


def test_a_worker_holds_no_secret_but_the_brokers(stack):
    held = stack.compose("exec", "-T", "bots", "sh", "-c", "env; cat /secrets/*/*")
    assert stack.secret("CARDHALL_BROKER_URL") in held
    for name in ("INTERNAL_SECRET", "ADMIN_SECRET", "REDIS_URL", "DATABASE_URL"):
        assert stack.secret(f"CARDHALL_{name}") not in held


def test_the_web_service_reaches_only_the_gateway_and_holds_no_secret(stack):
    (web,), (worker,) = map(stack.replicas, ("web", "bots"))
    assert can_connect(web, "gateway", 50051)
    for service, port in (("engine", 50051), ("matchmaker", 50051), ("redis", 6379)):
        (container,) = stack.replicas(service)
        assert not any(can_connect(web, address, port) for address in addresses_of(container))
    assert not any(can_connect(worker, address, 8080) for address in addresses_of(web))
    assert stack.compose("exec", "-T", "web", "find", "/secrets", "-type", "f") == ""


def test_only_the_gateway_is_published(stack):
    services = stack.get_config()["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["gateway"]


@pytest.mark.parametrize("service", ["gateway", "engine", "matchmaker", "bots", "web"])
def test_it_does_not_run_as_root(stack, service):
    _heading, *rows = output_of(
        "docker", "top", *stack.replicas(service), "-o", "uid,pid,comm"
    ).splitlines()
    users = {row.split()[0] for row in rows if row.split()[-1] in ("python", "haproxy")}
    assert users
    assert "0" not in users


def test_logs_are_json_and_hold_no_token(stack, client):
    finish_match(client)
    logs = stack.compose("logs", "--no-log-prefix", "engine", "matchmaker", "bots", "web")
    assert all(json.loads(line)["event"] for line in logs.splitlines())
    assert "table ended" in logs
    assert client.token not in logs


def test_the_override_lets_a_worker_outside_docker_take_turns(stack, changed, client, tmp_path):
    files = (ROOT / "docker-compose.yml", ROOT / "docker-compose.remote-workers.yml")
    published = f"127.0.0.1:{free_port()}"
    changed.setenv("COMPOSE_FILE", os.pathsep.join(map(str, files)))
    changed.setenv("CARDHALL_BROKER_PORT", published)
    stack.up(bots=0)
    with pytest.raises(redis.AuthenticationError):
        redis.Redis.from_url(f"redis://{published}").ping()

    worker = Worker("remote", tmp_path)
    broker_url = stack.secret("CARDHALL_BROKER_URL").replace("broker:6379", published)
    worker.settings |= {"BROKER_URL": broker_url, "ENGINE_ADDRESS": stack.address}
    with worker:
        assert not finish_match(client).marks
