"""The web service behind the real gateway, where a browser's moves travel on a `Play` stream."""

import httpx
import pytest

from benchmarks.browser_players import BrowserConnection
from benchmarks.players import Style, new_guests, play_match
from cardhall_runtime.limits import LONGEST_REQUEST_BYTES
from tests.support.browser import Browser
from tests.support.deployment import Deployment
from tests.support.gateway import gateway_for
from tests.support.waiting import wait_until

MOVE = "TableService/SubmitMove"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("gateway"), {"BEHIND_GATEWAY": "true"}
    with Deployment.on_one_address(folder, settings=settings, durable=False) as servers:
        yield servers


@pytest.fixture(scope="module")
def gateway(servers):
    with gateway_for(servers) as (gateway, _):
        yield gateway


@pytest.fixture
def browser(gateway):
    with Browser(f"http://{gateway.address}") as browser:
        yield browser


@pytest.fixture
def turn(browser):
    """The rest of a stream that has reached a prompt, and the fields of a legal move."""
    table_id = browser.sit_down()
    browser.headers["cardhall-table"] = table_id
    with browser.watch(table_id) as messages:
        updates = (message.get("update", {}) for message in messages)
        prompt = next(update["prompt"] for update in updates if "prompt" in update)
        move = {"tableId": table_id, "promptId": prompt["id"], "move": prompt["suggestion"]}
        yield messages, move


def test_a_call_that_offers_http2_keeps_its_body(browser):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": ""}
    assert browser.call("PlayerService/CreateGuest", headers=offer)["token"]


def test_endless_headers_never_reach_the_web_service(browser):
    response = browser.get("/healthz", headers={"x": "x" * 20_000})
    assert response.status_code == httpx.codes.BAD_REQUEST


async def test_moves_need_no_call_of_their_own(servers, gateway):
    def calls():
        return servers.halls[0].metric("cardhall_call_seconds_count", method="SubmitMove")

    before, moves = calls(), []
    tokens = await new_guests(gateway.address, 4)
    await play_match(gateway.address, tokens, Style(), moves.append, BrowserConnection)
    assert calls() - before < len(moves) / 2  # a reply that is slow to come is asked for by call


def test_a_stream_holds_only_what_watch_gives_and_ends_well(browser, turn):
    messages, move = turn
    receipt = browser.call(MOVE, requestId="first", **move)
    assert browser.call(MOVE, requestId="first", **move) == receipt
    browser.call("TableService/LeaveTable", tableId=move["tableId"])
    *others, last, end = messages
    assert all(each and set(each) <= {"update", "heartbeat"} for each in others)
    assert ("result" in last["update"], end) == (True, {})


@pytest.mark.parametrize("text", ["fly", "x" * (LONGEST_REQUEST_BYTES + 1)])
def test_a_refused_move_gets_its_whole_status_and_the_stream_goes_on(browser, turn, text):
    messages, move = turn
    refused = browser.attempt(MOVE, **move | {"move": {"text": text}})
    assert refused.json()["code"] == "invalid_argument"
    assert refused.json()["details"] and refused.headers["trailer-cardhall-reason"]
    browser.call(MOVE, **move)
    assert "error" not in next(messages)


def test_nobody_else_can_move_on_a_players_stream(browser, turn):
    _, move = turn
    browser.log_in()
    assert browser.attempt(MOVE, **move).json()["code"] == "permission_denied"


def test_a_revoked_token_ends_its_stream_and_moves_no_more(browser, turn):
    messages, move = turn
    browser.call("PlayerService/LogOut")
    assert browser.attempt(MOVE, **move).json()["code"] == "unauthenticated"
    assert list(messages)[-1]["metadata"]["cardhall-reason"] == ["BAD_TOKEN"]


def test_a_stream_that_is_refused_says_why(browser):
    for reason in ("NO_TOKEN", "TABLE_NOT_FOUND"):
        with browser.watch("nosuchtable") as messages:
            (end,) = messages
        assert end["metadata"]["cardhall-reason"] == [reason]
        browser.log_in()


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_stream_whose_engine_goes_may_be_opened_again(servers, gateway, browser, turn, ending):
    (messages, move), (hall,) = turn, servers.halls
    getattr(hall, ending)()
    assert list(messages)[-1]["error"]["code"] == "unavailable"
    hall.start()
    wait_until(gateway.healthy)
    assert browser.call(MOVE, **move)["receipt"]
