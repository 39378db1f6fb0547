import json
import os
import ssl
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

import cardhall
from cardhall.v1.internal_pb2 import CheckSettingsRequest
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall.v1.players_pb2 import CreateGuestRequest
from cardhall.v1.players_pb2_grpc import PlayerServiceStub
from tests.compose.stack import ROOT, output_of
from tests.support.browser import Browser
from tests.support.playing import SHORT_MATCHES, finish_match, start_match
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]

CARDHALL = Path(sys.executable).with_name("cardhall")
PUBLIC = (
    "Admin",
    "Game",
    "Lobby",
    "Match",
    "Player",
    "Queue",
    "Review",
    "Season",
    "Table",
    "Tournament",
)


@pytest.fixture
def channel(stack):
    with grpc.insecure_channel(stack.address) as channel:
        yield channel


def autoplay(stack, *flags):
    command = (CARDHALL, "play", "big-two", "--autoplay", "--json", "--server", stack.address)
    return json.loads(output_of(*command, *flags).splitlines()[-1])


def is_serving(channel, service=""):
    try:
        answer = HealthStub(channel).Check(HealthCheckRequest(service=service), timeout=10)
    except grpc.RpcError:
        return False
    return answer.status == HealthCheckResponse.SERVING


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_a_match_is_played_through_the_gateway(client, game):
    assert not finish_match(client, game).marks


def test_the_terminal_client_plays_through_it(stack):
    assert len(autoplay(stack)["places"]) == 4


def test_reflection_and_health_cover_every_public_service(channel):
    public = {f"cardhall.v1.{name}Service" for name in PUBLIC}
    listed = ProtoReflectionDescriptorDatabase(channel).get_services()
    assert {name for name in listed if name.startswith("cardhall")} == public
    assert all(is_serving(channel, name) for name in ("", *public))


def test_internal_calls_are_not_routed_even_with_the_secret(stack, channel):
    headers = [("authorization", f"Bearer {stack.secret('CARDHALL_INTERNAL_SECRET')}")]
    with pytest.raises(grpc.RpcError) as refusal:
        InternalServiceStub(channel).CheckSettings(CheckSettingsRequest(), metadata=headers)
    assert refusal.value.code() == grpc.StatusCode.UNIMPLEMENTED


def test_the_generated_admin_secret_works(stack, client):
    table_id = start_match(client)
    admin = client.with_token(stack.secret("CARDHALL_ADMIN_SECRET"))
    assert table_id in [match.table.id for match in admin.admin_tables()]


def test_a_refused_stream_keeps_its_reason(client):
    client.patience = 0
    for _ in range(50):
        with pytest.raises(cardhall.NotFound):
            client.sit("nosuchtable")


def test_a_client_cant_choose_the_address_that_limits_go_by(stack, changed, channel):
    changed.setenv("CARDHALL_GUESTS_PER_HOUR", "1")
    stack.up()
    wait_until(lambda: is_serving(channel), "the gateway to find the new matchmaker")
    with pytest.raises(grpc.RpcError) as refusal:
        for number in range(2):
            claim = [("x-forwarded-for", f"192.0.2.{number}")]
            PlayerServiceStub(channel).CreateGuest(
                CreateGuestRequest(request_id="1"), metadata=claim
            )
    assert refusal.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_readiness_fails_while_redis_is_away(stack, changed, channel):
    stack.compose("stop", "redis")
    wait_until(lambda: not is_serving(channel), "readiness to fail")
    stack.compose("start", "redis")
    wait_until(lambda: is_serving(channel), "readiness to return")


def test_a_certificate_turns_on_tls(stack, changed, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    output_of(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"),
        *("-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate),
    )
    key.chmod(0o600)
    changed.setenv("CARDHALL_TLS_CERT", str(certificate))
    changed.setenv("CARDHALL_TLS_KEY", str(key))
    stack.up()

    with stack.guest(ca=certificate) as client:
        finish_match(client)
    assert autoplay(stack, "--ca", certificate)["places"]
    trust = ssl.create_default_context(cafile=certificate)
    with Browser(f"https://{stack.address}", verify=trust) as browser:
        assert "<title>" in browser.get("/").text
        assert browser.finish_match()["places"]
    for trust in ({}, {"tls": True}):
        with pytest.raises(cardhall.Unavailable):
            stack.guest(patience=0, **trust)


def test_one_client_holds_more_streams_than_the_gateway_allows_on_a_connection(stack, client):
    with ExitStack() as streams:
        for _ in range(4):
            player = client.with_token("")
            player.log_in_as_guest()
            table_id = start_match(player)
            for _ in range(30):
                assert next(streams.enter_context(closing(player.watch(table_id))))
        assert client.me().player.id


def test_the_ipv6_override_has_limits_go_by_a_players_own_network(stack, changed):
    files = (ROOT / "docker-compose.yml", ROOT / "docker-compose.ipv6.yml")
    players, public = "fd6b:2c91:e7a5::/64", "cardhall-test_public"
    changed.setenv("COMPOSE_FILE", os.pathsep.join(map(str, files)))
    changed.setenv("CARDHALL_IPV6_SUBNET", players)
    stack.up()
    with cardhall.Client(stack.address) as by_ipv4:
        assert by_ipv4.server().server_id

    (gateway,) = json.loads(output_of("docker", "inspect", *stack.replicas("gateway")))
    target = f"[{gateway['NetworkSettings']['Networks'][public]['GlobalIPv6Address']}]:50051"
    log_in = f"import cardhall; cardhall.Client({target!r}).log_in_as_guest()"
    run = ("docker", "run", "--rm", "--network", public, "cardhall-test:local")
    output_of(*run, "python", "-c", log_in)
    quotas = "REDISCLI_AUTH=$(cat /secrets/redis/password) redis-cli keys '*:quota:*'"
    assert players in stack.compose("exec", "-T", "redis", "sh", "-c", quotas)

    stack.compose("rm", "--stop", "--force", "gateway")
    output_of("docker", "network", "rm", public)
