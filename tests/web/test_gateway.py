"""What the web service leaves to the gateway, with the real HAProxy."""

import httpx
import pytest

from tests.support.browser import Browser
from tests.support.gateway import gateway_for


@pytest.fixture(scope="module")
def browser(platform):
    with gateway_for(platform) as (gateway, _), Browser(f"http://{gateway.address}") as browser:
        yield browser


def test_a_call_that_offers_http2_keeps_its_body(browser):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": ""}
    assert browser.call("PlayerService/CreateGuest", headers=offer)["token"]


def test_endless_headers_never_reach_the_web_service(browser):
    response = browser.get("/healthz", headers={"x": "x" * 20_000})
    assert response.status_code == httpx.codes.BAD_REQUEST


def test_a_match_is_played(browser):
    assert browser.finish_match()["places"]
