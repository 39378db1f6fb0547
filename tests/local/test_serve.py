import re
import secrets
import signal
import socket

import grpc
import pytest
from typer.testing import CliRunner

import cardhall
from cardhall.v1.internal_pb2 import CheckSettingsRequest
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall_local.hall import CombinedSettings
from cardhall_local.lease import hold
from cardhall_local.paths import PlatformPaths
from cardhall_local.processes import TcpListener, process_specs
from cardhall_local.serve import app
from cardhall_runtime.settings import read_settings
from tests.local.process_tree import descendants_of, wait_until_gone
from tests.support.playing import assert_finished_with, play_on, start_match


def announced_address(server):
    line = server.stderr.readline()
    return re.fullmatch(r"Cardhall is serving on (127\.0\.0\.1:\d+)\. .*\n", line)[1]


def failure_of(*flags):
    result = CliRunner().invoke(app, list(map(str, flags)))
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def test_it_serves_on_loopback_and_to_clients_of_its_folder_until_ctrl_c(serve, home):
    secret = "the-operators-own-secret"
    server = serve("--port", 0, ADMIN_SECRET=secret)
    address = announced_address(server)
    with hold(home, confirm=None) as lease:
        with cardhall.Client(address) as by_port, cardhall.Client(lease.address) as by_folder:
            assert by_port.server().server_id == by_folder.server().server_id
        assert lease.admin_secret == secret
    with grpc.insecure_channel(address) as channel, pytest.raises(grpc.RpcError) as refusal:
        InternalServiceStub(channel).CheckSettings(CheckSettingsRequest())
    assert refusal.value.code() == grpc.StatusCode.UNIMPLEMENTED
    assert "already serving" in failure_of("--port", 0, "--data", home)

    processes = descendants_of(server.pid)
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    wait_until_gone(processes)


def test_a_match_goes_on_when_serve_takes_over_and_when_it_is_killed(serve, terminal):
    with cardhall.Client(terminal().stdout.readline().strip()) as client:
        client.log_in_as_guest()
        table_id = start_match(client)
        receipts = play_on(client, table_id, moves=1)

        server = serve("--port", 0)
        announced_address(server)
        receipts += play_on(client, table_id, moves=1)

        processes = descendants_of(server.pid)
        server.kill()
        wait_until_gone(processes)
        assert_finished_with(client, table_id, receipts + play_on(client, table_id))


def test_a_busy_port_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert failure_of("--port", port, "--data", home).startswith(f"port {port} is busy")


def test_a_host_that_is_no_address_is_named(home):
    assert failure_of("--host", "..", "--data", home).startswith("'..' is not an address")


def server_settings(home, listener):
    specs = process_specs(PlatformPaths(home), "redis-server", listener)
    return next(spec.environment for spec in specs if spec.name == "hall")


def test_limits_stay_when_other_machines_can_connect_but_nothing_ever_expires(home):
    private, public = (
        server_settings(home, None),
        server_settings(home, TcpListener("0.0.0.0:1", False)),
    )
    assert "CARDHALL_GUESTS_PER_HOUR" in private.keys() - public.keys()
    for settings in (private, public):
        for name in ("ABANDON_DAYS", "RECORD_DAYS", "TOKEN_IDLE_DAYS"):
            assert int(settings[f"CARDHALL_{name}"]) >= 36500


def test_a_file_in_the_secrets_folder_outranks_the_local_defaults(home, tmp_path, monkeypatch):
    (tmp_path / "CARDHALL_ADMIN_SECRET").write_text("the-operators-own-secret")
    (tmp_path / "CARDHALL_RECORD_DAYS").write_text("3")
    monkeypatch.setenv("CARDHALL_SECRETS_DIR", str(tmp_path))
    settings, _ = read_settings(CombinedSettings, server_settings(home, None))
    assert settings.admin_secret.get_secret_value() == "the-operators-own-secret"
    assert settings.record_days == 3


def test_a_mistyped_setting_stops_it(home, monkeypatch):
    monkeypatch.setenv("CARDHALL_JOIN_PASWORD", "sesame")
    assert failure_of("--port", 0, "--data", home).startswith("CARDHALL_JOIN_PASWORD is not")


def test_it_says_that_a_wildcard_lets_in_ipv6_and_who_may_join(serve):
    server = serve("--port", 0, "--host", "0.0.0.0", JOIN_PASSWORD=secrets.token_hex())
    said = "".join(server.stderr.readline() for _ in range(5))
    assert "both IPv4 and IPv6" in said
    assert "New players need the join password" in said
