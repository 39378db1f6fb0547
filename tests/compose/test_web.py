import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import httpx
import pytest

from tests.compose.stack import metric_in, output_of
from tests.support.browser import Browser, framed
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]

UNLIMITED = httpx.Limits(max_connections=None)


@pytest.fixture
def browser(stack):
    with Browser(f"http://{stack.address}", limits=UNLIMITED) as browser:
        wait_for_gateway_to_count(stack.replicas("web"))
        wait_until(lambda: answers(browser), "the gateway to find the services")
        yield browser


def wait_for_gateway_to_count(replicas):
    """Until then it may try one that has gone, which breaks the connection."""

    def counted():
        return metric_in(replicas[0], "haproxy_backend_active_servers", "gateway", proxy="web")

    wait_until(lambda: counted() == len(replicas), "the gateway to count the replicas")


def answers(browser):
    with suppress(httpx.TransportError):
        methods = ("PlayerService/GetServer", "GameService/ListGames")
        return all(browser.attempt(method).is_success for method in methods)


def test_the_gateways_port_serves_the_client_and_plays_a_match(browser):
    page = browser.get("/join/ABCDEF")
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    script = browser.get(re.search(r'src="(/assets/[^"]+)"', page.text)[1])
    assert script.headers["content-encoding"] == "gzip"
    assert browser.finish_match()["places"]


def test_grpc_web_is_not_taken_for_grpc(browser):
    headers = {"content-type": "application/grpc-web+proto"}
    path = "/cardhall.v1.PlayerService/GetServer"
    assert b"grpc-status: 0" in browser.post(path, content=bytes(5), headers=headers).content


def test_admin_calls_are_not_passed_on(stack, browser):
    headers = {"authorization": f"Bearer {stack.secret('CARDHALL_ADMIN_SECRET')}"}
    assert browser.attempt("AdminService/ListTables", headers).json()["code"] == "unimplemented"


def test_limits_go_by_the_address_that_the_gateway_sees(stack, browser):
    def addresses_counted():
        command = "REDISCLI_AUTH=$(cat /secrets/redis/password) redis-cli keys '*:quota:*'"
        keys = stack.compose("exec", "-T", "redis", "sh", "-c", command)
        return set(re.findall(r"\d+\.\d+\.\d+\.\d+", keys))

    with stack.guest():
        by_grpc = addresses_counted()
    browser.call("PlayerService/CreateGuest", headers={"x-forwarded-for": "192.0.2.1"})
    assert addresses_counted() == by_grpc != set()
    quotas = "REDISCLI_AUTH=$(cat /secrets/redis/password) redis-cli keys '*:quota:*local*'"
    assert stack.compose("exec", "-T", "redis", "sh", "-c", quotas) == ""


def test_host_prints_a_link_to_the_same_port(stack):
    command = [sys.executable, "-m", "cardhall_cli", "host", "big-two", "--plain"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--server", stack.address], **pipes) as host:
        link = next(line for line in host.stdout if "/join/" in line)
        host.terminate()
    assert f"http://{stack.address}/join/" in link


def test_many_streams_are_held_at_once(stack, browser):
    (engine,) = stack.replicas("engine")
    with ExitStack() as streams:
        for _ in range(4):
            table_id = browser.sit_down()
            for _ in range(30):
                assert "error" not in next(streams.enter_context(browser.watch(table_id)))
        assert browser.call("PlayerService/GetMe")
        assert metric_in(engine, "cardhall_streams", method="Play") >= 120


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_match_goes_on_at_another_replica_when_its_own_ends(stack, browser, changed, ending):
    stack.up(web=2)
    replicas = stack.replicas("web")

    def all_take_calls():
        return answers(browser) and all(metric_in(r, "cardhall_web_calls_total") for r in replicas)

    wait_until(all_take_calls, "both replicas to take calls")
    table_id = browser.sit_down()
    with browser.watch(table_id) as messages:
        next(messages)
        (own,) = (each for each in replicas if metric_in(each, "cardhall_web_streams"))
        output_of("docker", ending, own)
        if ending == "stop":
            assert list(messages)[-1]["metadata"]["cardhall-reason"] == ["SHUTTING_DOWN"]
            assert output_of("docker", "inspect", "-f", "{{.State.ExitCode}}", own) == "0"
    wait_for_gateway_to_count([each for each in replicas if each != own])
    assert browser.finish_match(table_id)["places"]


def test_a_silent_stream_ends_when_its_browser_goes(stack, browser, changed):
    changed.setenv("CARDHALL_HEARTBEAT_SECONDS", "60")  # a failed write would end it too
    stack.up()
    wait_until(lambda: answers(browser), "the gateway to find the new services")
    (engine,), table_id = stack.replicas("engine"), browser.sit_down()
    wait_until(lambda: "prompt" in browser.call("TableService/GetView", tableId=table_id)["update"])
    with closing(HTTPConnection(stack.address)) as connection:
        body = framed(json.dumps({"tableId": table_id}).encode())
        headers = {**browser.headers, "content-type": "application/connect+json"}
        connection.request("POST", "/cardhall.v1.TableService/Watch", body, headers)
        with connection.getresponse():
            assert metric_in(engine, "cardhall_streams") == 1
            connection.sock.shutdown(socket.SHUT_WR)
            wait_until(lambda: not metric_in(engine, "cardhall_streams"), "it to end", seconds=45)
