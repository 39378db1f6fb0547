import http.client

import pytest

ASSET = "/assets/index-abc123.js"


@pytest.mark.parametrize(
    "address",
    ["/", "/join/ABCDEF", "/table/x/replay?step=3", "/rules/a.b", "/" + "x" * 300, "/%00"],
)
def test_every_page_address_gets_the_client_and_is_checked_each_time(web, address):
    page = web().get(address)
    assert (page.status_code, page.text) == (200, "<title>Cardhall</title>")
    assert page.headers["cache-control"] == "no-cache"


def test_an_unchanged_page_is_not_sent_again(web):
    browser = web()
    known = {"if-none-match": browser.get("/").headers["etag"]}
    assert browser.get("/history", headers=known).status_code == 304


def test_an_asset_is_compressed_and_kept(web):
    asset = web().get(ASSET)
    assert asset.text == "deal();\n" * 1000
    assert asset.num_bytes_downloaded < 500
    assert "immutable" in asset.headers["cache-control"]


def test_a_file_with_no_hash_in_its_name_is_checked_each_time(web):
    headers = web().get("/manifest.webmanifest").headers
    assert headers["content-type"] == "application/manifest+json"
    assert headers["cache-control"] == "no-cache"


def test_a_missing_asset_is_not_found_and_not_kept(web):
    missing = web().get("/assets/index-old.js")
    assert missing.status_code == 404
    assert "cache-control" not in missing.headers


def test_nothing_outside_the_bundle_is_served(web, bundle):
    (bundle.parent / "private.txt").write_text("private")
    url = web().base_url
    connection = http.client.HTTPConnection(url.host, url.port)
    for path in ("/../private.txt", "/assets/%2e%2e/%2e%2e/private.txt"):
        connection.request("GET", path)
        assert b"private" not in connection.getresponse().read()
    connection.close()


@pytest.mark.parametrize("address", ["/", ASSET, "/assets/old.js", "/healthz", "/cardhall.v1.X/Y"])
def test_every_response_forbids_framing_and_foreign_or_inline_code(web, address):
    headers = web().get(address).headers
    policy = dict(each.split(maxsplit=1) for each in headers["content-security-policy"].split(";"))
    assert set(policy.values()) == {"'self'", "'none'"}
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "no-referrer"


def test_without_a_client_a_page_says_why_and_the_service_is_healthy(web, bundle):
    bundle.rename(bundle.with_name("elsewhere"))
    browser = web()
    page = browser.get("/")
    assert page.status_code == 503
    assert "make web-client" in page.text
    assert browser.get("/healthz").status_code == 200
