"""The web service's settings."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from cardhall_runtime.errors import quoted
from cardhall_runtime.settings import OVERLOAD_MS, Address, OverloadMs, ProcessSettings

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


def _as_browsers_write_them(origins: str) -> str:
    """An origin is compared as text, and browsers send no last slash and no default port."""
    listed = [each.lower().removesuffix("/") for each in origins.replace(",", " ").split()]
    for origin in listed:
        if not _ORIGIN.fullmatch(origin):
            raise ValueError(f"{quoted(origin)} is not an origin, such as https://cards.example")
    return ",".join(_DEFAULT_PORT.sub(r"\1\2", origin) for origin in listed)


def _not_a_socket(address: str) -> str:
    if address.startswith("unix:"):
        raise ValueError("must be HOST:PORT")
    return address


class WebSettings(ProcessSettings):
    web_listen: Annotated[Address, AfterValidator(_not_a_socket)] = Field(
        "127.0.0.1:8080", description="Where to serve HTTP."
    )
    api_address: Address = Field(
        description="Where calls are passed to: one address for the engine and the matchmaker."
    )
    allowed_origins: Annotated[str, AfterValidator(_as_browsers_write_them)] | None = Field(
        None, description="Other sites whose pages may call the API, with commas; `*` allows all."
    )
    behind_gateway: bool = Field(
        False, description="Believe the client address that the gateway puts in a header."
    )
    overload_ms: OverloadMs = OVERLOAD_MS
