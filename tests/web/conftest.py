import socket
from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal

from cardhall_web.server import serving_web
from cardhall_web.settings import WebSettings
from tests.support.browser import Browser


@pytest.fixture
def bundle(tmp_path):
    """Stands in for the built client, so that these tests need no Node."""
    folder = tmp_path / "static"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("<title>Cardhall</title>")
    (folder / "manifest.webmanifest").write_text("{}")
    (folder / "assets" / "index-abc123.js").write_text("deal();\n" * 1000)
    return folder


@pytest.fixture
def web(bundle):
    """Starts the web service in a thread, and gives a browser that is pointed at it."""
    with ExitStack() as stack:

        def start(api_address="unix:/nonexistent/api.sock", **settings):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            chosen = WebSettings(api_address=api_address, **{"overload_ms": 0} | settings)
            portal = stack.enter_context(start_blocking_portal())
            serving = serving_web(chosen, listener, bundle=bundle)
            stack.enter_context(portal.wrap_async_context_manager(serving))
            return stack.enter_context(Browser(url))

        yield start


@pytest.fixture
def browser(web, platform):
    return web(platform.address)
