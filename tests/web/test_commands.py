"""`cardhall serve`, `cardhall web` and `cardhall host`, as real processes."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import grpc
import httpx
import pytest

from cardhall.v1.players_pb2 import CreateGuestRequest
from cardhall.v1.players_pb2_grpc import PlayerServiceStub
from cardhall_local import listeners
from tests.support.browser import Browser
from tests.support.ports import free_port
from tests.support.processes import environment_with

_WITH_BUNDLE = """
import sys, pathlib, cardhall_web.pages, cardhall_cli.main
cardhall_web.pages.BUNDLE = pathlib.Path(sys.argv.pop(1))
cardhall_cli.main.main()
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def run(home, bundle):
    """Starts a command. Its output and its messages are read together."""
    with ExitStack() as stack:

        def start(*words, **settings):
            process = subprocess.Popen(
                [sys.executable, "-c", _WITH_BUNDLE, bundle, *map(str, words)],
                env=environment_with({"HOME": home, "WORKER_PROCESSES": 1, **settings}),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        yield start


def printed(process, pattern):
    """Reads up to a match, and gives its group."""
    lines = []
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found[1]
        lines.append(line)
    raise AssertionError(f"{pattern} is not in {lines}")


def test_serve_prints_an_address_and_a_code_and_host_links_to_it(run, home):
    server = run("serve", "--port", 0, "--web-port", 0, LOG_LEVEL="debug")
    url = printed(server, r"Play in a browser at (http://127\.0\.0\.1:\d+)$")
    assert printed(server, "(█{20})")
    assert printed(run("host", "big-two", "--plain"), r"or opens (\S+)/join/[A-Z0-9]+$") == url

    with Browser(url) as browser, browser.watch(browser.sit_down()) as messages:
        next(messages)
        server.send_signal(signal.SIGINT)
        *_, end = messages
    assert end["error"]["code"] == "unavailable"
    assert end["metadata"]["cardhall-reason"] == ["SHUTTING_DOWN"]
    assert server.wait() == 0
    assert browser.token not in "".join(log.read_text() for log in home.glob("platform/logs/*"))


def test_the_operator_can_name_the_address_in_links(run):
    server = run("serve", "--port", 0, "--web-port", 0, WEB_URL="https://cards.example/")
    assert printed(server, r"browser at (\S+)") == "https://cards.example/"
    host = run("host", "big-two", "--plain")
    assert printed(host, r"elsewhere opens (\S+)/join/[A-Z0-9]+$") == "https://cards.example"


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_limits_go_by_the_players_own_address_which_cant_be_forged(run):
    port = free_port()
    server = run("serve", "--port", port, "--web-port", 0, GUESTS_PER_HOUR=1)
    url = printed(server, r"browser at (\S+)")

    def new_guest(address, claim):
        with Browser(url, transport=httpx.HTTPTransport(local_address=address)) as browser:
            return browser.attempt("PlayerService/CreateGuest", {"x-forwarded-for": claim})

    assert new_guest("127.0.0.1", "192.0.2.1").status_code == 200
    refusal = new_guest("127.0.0.1", "192.0.2.2")
    assert refusal.status_code == 429
    assert int(refusal.headers["trailer-cardhall-retry-after-ms"]) > 0
    assert new_guest("127.0.0.2", "192.0.2.1").status_code == 200
    with (
        grpc.insecure_channel(f"127.0.0.1:{port}") as channel,
        pytest.raises(grpc.RpcError) as error,
    ):
        PlayerServiceStub(channel).CreateGuest(
            CreateGuestRequest(request_id="1"), metadata=[("x-forwarded-for", "192.0.2.3")]
        )
    assert error.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_serve_and_web_say_why_the_client_is_missing(run, bundle):
    (bundle / "index.html").unlink()
    (bundle / "missing.txt").write_text("there was no Node")
    assert printed(run("serve", "--port", 0, "--web-port", 0), "missing, because (.*no Node)")
    web = run("web", "--no-open")
    assert printed(web, "missing, because (.*no Node)")
    assert web.wait() == 1


def test_no_web_serves_only_grpc(run, home):
    server = run("serve", "--port", 0, "--no-web")
    printed(server, "(may join)")
    server.terminate()
    assert "browser" not in server.stdout.read()
    assert not (home / "platform/logs/web.log").exists()


def test_a_busy_web_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server = run("serve", "--port", 0, "--web-port", busy.getsockname()[1])
        assert printed(server, "is busy: choose another with (.*)") == "--web-port"
    assert server.wait() == 1


def test_any_port_is_taken_when_the_usual_one_is_busy(monkeypatch):
    monkeypatch.setattr(listeners, "USUAL_WEB_PORT", free_port())
    first, second = (listeners.open_web_listener("127.0.0.1", None) for _ in range(2))
    with first.socket, second.socket:
        assert first.url == f"http://127.0.0.1:{listeners.USUAL_WEB_PORT}" != second.url


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "172.20.4.9"}, "172.20.4.9"),
        ({"virbr0": "192.168.122.1", "eth0": "10.0.0.5", "eth1": "169.254.3.3"}, "10.0.0.5"),
        ({"wg0": "10.8.0.2", "en0": "192.168.1.7", "en1": ("fe80::1", 0, 2)}, "192.168.1.7"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_printed_address_is_one_that_a_phone_nearby_can_reach(monkeypatch, adapters, address):
    found = [SimpleNamespace(name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in adapters.items()]
    monkeypatch.setattr(listeners.ifaddr, "get_adapters", lambda: found)
    assert listeners.lan_address() == address


def test_web_opens_a_browser_and_hands_it_the_terminals_login_once(run, tmp_path, monkeypatch):
    opener = tmp_path / "browser"
    opener.write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(opener))
    web = run("web")
    name = printed(web, r"You are the guest (.+)\. To change")
    url, _, code = printed(web, r"^opened (\S+)").partition("/#login=")

    with Browser(url) as browser:

        def redeem(code):
            return browser.post("/local-login", headers={"cardhall-login-code": code})

        assert redeem("wrong").status_code == 403
        token = redeem(code).json()["token"]
        assert redeem(code).status_code == 403
        assert token not in code
        browser.headers["authorization"] = f"Bearer {token}"
        assert browser.call("PlayerService/GetMe")["player"]["name"] == name
        assert "Cardhall" in browser.get("/").text
    web.send_signal(signal.SIGINT)
    assert web.wait() == 0
