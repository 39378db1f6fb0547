"""Serves the built client."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

BUNDLE = Path(__file__).with_name("static")
NO_BUNDLE = (
    "The browser client is missing, because Cardhall was installed without Node 20.19 or later "
    "to build it: install Node, and then Cardhall again (in a checkout, run `make web-client`)."
)

_FOR_EVER = "public, max-age=31536000, immutable"


def has_client(folder: Path = BUNDLE) -> bool:
    return (folder / "index.html").is_file()


class Pages(StaticFiles):
    """Any address that names no file is one of the client's pages, unless it is under /assets/."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, check_dir=False)
        self._folder = folder

    async def check_config(self) -> None:
        """A missing folder is explained to each visitor, and may yet be built."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        is_asset = path.startswith("assets/")  # its name holds a hash of its content
        try:
            response = await super().get_response(path, scope)
        except HTTPException as error:
            if is_asset or error.status_code != 404:
                return PlainTextResponse(error.detail, error.status_code, error.headers)
            if not has_client(self._folder):
                return PlainTextResponse(NO_BUNDLE, 503)
            response = await super().get_response("index.html", scope)
        response.headers["cache-control"] = _FOR_EVER if is_asset else "no-cache"
        return response
