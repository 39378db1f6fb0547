"""Serves the built client."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

BUNDLE = Path(__file__).with_name("static")

_FOR_EVER = "public, max-age=31536000, immutable"
_NOT_BUILT = "it has not been built: run `make web-client` in the checkout"


def why_no_client(bundle: Path) -> str | None:
    """A line for the user, unless the client is there."""
    if (bundle / "index.html").is_file():
        return None
    note = bundle / "missing.txt"  # left by hatch_build.py
    reason = note.read_text() if note.is_file() else _NOT_BUILT
    return f"The browser client is missing, because {reason}."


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
            if problem := why_no_client(self._folder):
                return PlainTextResponse(problem, 503)
            response = await super().get_response("index.html", scope)
        response.headers["cache-control"] = _FOR_EVER if is_asset else "no-cache"
        return response
