import base64
import gc
import gzip
import http.client
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from cardhall.v1.games_pb2 import ListGamesResponse
from cardhall_web.bridge import LONGEST_BODY_BYTES
from cardhall_web.metrics import REGISTRY
from tests.support.browser import framed, frames
from tests.support.memory import no_collections
from tests.support.waiting import wait_until

GRPC_WEB = {"content-type": "application/grpc-web+proto"}
JSON = {"content-type": "application/json"}
GET_ME = "/cardhall.v1.PlayerService/GetMe"


def test_a_whole_match_is_played_in_json(browser):
    assert len(browser.finish_match()["places"]) == 4


def test_grpc_web_gets_an_answer_and_then_its_status(browser):
    path = "/cardhall.v1.GameService/ListGames"
    response = browser.post(path, content=framed(b""), headers=GRPC_WEB)
    (_, answer), (_, trailers) = frames([response.content])
    assert "big-two" in [game.id for game in ListGamesResponse.FromString(answer).games]
    assert b"grpc-status: 0" in trailers


def test_grpc_web_gets_a_refusal_whole(browser):
    response = browser.post(GET_ME, content=framed(b""), headers=GRPC_WEB)
    ((_, trailers),) = frames([response.content])
    for line in ("grpc-status: 16", "cardhall-reason: NO_TOKEN", "grpc-status-details-bin: "):
        assert line in unquote(trailers)


def test_a_refusal_keeps_its_code_sentence_details_and_trailers(browser):
    response = browser.attempt("PlayerService/GetMe", headers={"authorization": "Bearer wrong"})
    error = response.json()
    assert (response.status_code, error["code"]) == (401, "unauthenticated")
    assert "log in again" in error["message"]
    (detail,) = error["details"]
    assert ErrorInfo.FromString(base64.b64decode(detail["value"] + "==")).reason == "BAD_TOKEN"
    assert response.headers["trailer-cardhall-reason"] == "BAD_TOKEN"


def test_a_refused_stream_keeps_its_reason(browser):
    browser.log_in()
    with browser.watch("nosuchtable") as messages:
        (end,) = messages
    assert end["error"]["code"] == "not_found"
    assert end["metadata"]["cardhall-reason"] == ["TABLE_NOT_FOUND"]


@pytest.mark.parametrize(("behind_gateway", "address"), [(False, "127.0.0.1"), (True, "192.0.2.2")])
def test_only_cardhalls_headers_are_passed_on_in_each_direction(web, behind_gateway, address):
    received = []

    def get_me(_request, context):
        received.extend(map(tuple, context.invocation_metadata()))
        context.send_initial_metadata([("cardhall-first", "1"), ("other", "1")])
        context.set_trailing_metadata([("cardhall-last", "2")])
        return b""

    methods = {"GetMe": grpc.unary_unary_rpc_method_handler(get_me)}
    service = grpc.method_handlers_generic_handler("cardhall.v1.PlayerService", methods)
    server = grpc.server(ThreadPoolExecutor(), [service])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    ours = {"authorization": "Bearer t", "accept-language": "zh-TW", "cardhall-table": "abc"}
    others = {"cookie": "a=b", "x-forwarded-for": "192.0.2.1, 192.0.2.2"}
    browser = web(f"127.0.0.1:{port}", behind_gateway=behind_gateway)
    headers = browser.attempt("PlayerService/GetMe", ours | others).headers
    server.stop(None)

    passed = [each for each in received if each[0] != "user-agent"]
    assert sorted(passed) == sorted([*ours.items(), ("x-forwarded-for", address)])
    assert (headers["cardhall-first"], headers["trailer-cardhall-last"]) == ("1", "2")
    assert "other" not in headers


@pytest.mark.parametrize(
    ("method", "secret"),
    [
        ("AdminService/ListTables", "admin_secret"),
        ("InternalService/CheckSettings", "internal_secret"),
    ],
)
def test_admin_and_internal_calls_are_not_passed_on(browser, platform, method, secret):
    headers = {"authorization": f"Bearer {getattr(platform, secret)}"}
    assert browser.attempt(method, headers).json()["code"] == "unimplemented"


def test_the_two_way_stream_names_what_to_use(browser):
    headers = {"content-type": "application/connect+json"}
    response = browser.post("/cardhall.v1.TableService/Play", content=b"", headers=headers)
    assert b"Watch and SubmitMove" in response.content


def test_a_stream_ends_at_the_server_when_its_browser_goes(web, deploy):
    servers = deploy(engines=0, matchmakers=0, halls=1, settings={"HEARTBEAT_SECONDS": 60})
    browser, (hall,) = web(servers.address), servers.halls
    with browser.watch(browser.sit_down()) as messages:
        next(each for each in messages if "prompt" in each.get("update", {}))
        assert hall.metric("cardhall_streams") == 1
    wait_until(lambda: hall.metric("cardhall_streams") == 0, "the stream to end", seconds=45)
    assert REGISTRY.get_sample_value("cardhall_web_streams", {"method": "Watch"}) == 0


@pytest.mark.parametrize("behind_gateway", [False, True])
def test_an_ended_stream_is_freed_without_a_collection(web, platform, behind_gateway):
    def calls_in_memory():
        kinds = grpc.aio.UnaryStreamCall, grpc.aio.StreamStreamCall
        return sum(issubclass(type(each), kinds) for each in gc.get_objects())

    browser = web(platform.address, behind_gateway=behind_gateway)
    with no_collections():
        before, table_id = calls_in_memory(), browser.sit_down()
        with browser.watch(table_id) as messages:
            next(messages)
            assert calls_in_memory() == before + 1
        browser.finish_match(table_id)
        wait_until(lambda: calls_in_memory() == before, "both calls to be freed")


def test_an_unreachable_server_is_unavailable_and_not_named(web):
    response = web().attempt("PlayerService/GetServer")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert "api.sock" not in response.text


@pytest.mark.parametrize("body", [b"{", b"[1]", b"\xff", b'{"name": 5}'])
def test_unreadable_json_is_an_invalid_argument(browser, body):
    response = browser.post("/cardhall.v1.PlayerService/LogIn", content=body, headers=JSON)
    assert response.json()["code"] == "invalid_argument"


def test_an_oversized_request_is_refused_before_it_has_all_come(web):
    url = web().base_url
    connection = http.client.HTTPConnection(url.host, url.port)
    headers = {**JSON, "content-length": str(1 << 30)}
    connection.request("POST", GET_ME, b" " * (LONGEST_BODY_BYTES + 1), headers)
    assert b"resource_exhausted" in connection.getresponse().read()
    connection.close()


def test_a_request_that_is_oversized_only_once_unpacked_is_refused(web):
    body = gzip.compress(b" " * (100 * LONGEST_BODY_BYTES))
    response = web().post(GET_ME, content=body, headers={**JSON, "content-encoding": "gzip"})
    assert response.json()["code"] == "resource_exhausted"


def test_oversized_headers_are_named(browser):
    response = browser.attempt("PlayerService/GetMe", {"authorization": "x" * 10_000})
    assert "headers are too long" in response.json()["message"]


def test_another_sites_cookie_does_not_spoil_a_call(browser):
    assert browser.call("PlayerService/GetServer", headers={"cookie": b"name=Ren\xe9"})
