import pytest

from cardhall_runtime.settings import BadSetting, read_settings
from cardhall_web.settings import WebSettings

CLUB = "https://club.example"


def may_call(browser, origin):
    asked = {
        "origin": origin,
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization, content-type, connect-protocol-version",
    }
    answer = browser.options("/cardhall.v1.PlayerService/GetMe", headers=asked)
    return answer.is_success and answer.headers["access-control-allow-origin"] in (origin, "*")


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [
        (None, False),
        ("*", True),
        (CLUB, True),
        ("http://localhost:5173, HTTPS://Club.example:443/", True),
        ("http://club.example", False),
        ("https://club.example.org", False),
    ],
)
def test_only_a_listed_origin_may_call(web, setting, allowed):
    assert may_call(web(allowed_origins=setting), CLUB) == allowed


def test_an_allowed_page_can_read_a_refusals_reason(web):
    response = web(allowed_origins=CLUB).attempt("PlayerService/GetMe", {"origin": CLUB})
    assert response.headers["access-control-allow-origin"] == CLUB
    assert "trailer-cardhall-reason" in response.headers["access-control-expose-headers"]


def test_a_form_on_another_site_cant_make_a_call(browser):
    path = "/cardhall.v1.PlayerService/CreateGuest"
    headers = {"content-type": "text/plain", "origin": CLUB}
    assert browser.post(path, content='{"requestId": "1"}', headers=headers).status_code == 415


@pytest.mark.parametrize("origin", ["club.example", f"{CLUB}/play", "https://*.example"])
def test_what_is_no_origin_is_refused_by_name(origin):
    variables = {"CARDHALL_API_ADDRESS": "localhost:1", "CARDHALL_ALLOWED_ORIGINS": origin}
    with pytest.raises(BadSetting, match=r"CARDHALL_ALLOWED_ORIGINS: .* is not an origin"):
        read_settings(WebSettings, variables)
