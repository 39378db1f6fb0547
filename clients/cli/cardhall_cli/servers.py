"""Finds the server that a command is for, starting the local platform if need be."""

import asyncio
import re
import shlex
import warnings
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

import cardhall
from cardhall.v1.players_pb2 import GetServerResponse
from cardhall_cli import console
from cardhall_cli.diagnosis import NOT_CARDHALL, why_unreachable
from cardhall_cli.entry_points import load_service
from cardhall_cli.failures import BAD_INPUT, FAILED, Failure
from cardhall_cli.logins import THIS_MACHINE
from cardhall_cli.requests import Destination
from cardhall_cli.saved import home

_USUAL_PORT = 50051
_FIRST_CONTACT_SECONDS = 1.5
_PATIENCE_SECONDS = 20
_GRPC_TARGET = re.compile(r"(unix|unix-abstract|dns|ipv4|ipv6):\S+")
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?|grpcs?)://)?(?P<host>[\w.-]+|\[[\w:.%]+\])(?::(?P<port>[0-9]{1,5}))?/?"
)


@dataclass(frozen=True)
class Server:
    """A server that has answered. `client` has no token until someone logs in."""

    destination: Destination
    client: cardhall.Client
    about: GetServerResponse
    admin_secret: str  # known only for the local platform

    @property
    def is_on_this_machine(self) -> bool:
        return cardhall.Client(self.client.target).secure

    @property
    def place(self) -> str:
        """The server's address, in the form that a saved login lists."""
        if self.is_on_this_machine:
            return THIS_MACHINE
        return f"tls://{self.client.target}" if self.client.secure else self.client.target

    def async_client(
        self, on_connection: Callable[[bool], None] | None, patience: float
    ) -> cardhall.AsyncClient:
        """A client for a front end's event loop, with the same login as `client`."""
        return cardhall.AsyncClient(
            self.client.target,
            token=self.client.token,
            tls=self.destination.tls,
            ca=self.destination.ca or None,
            language=self.destination.language,
            on_connection=on_connection,
            patience=patience,
        )

    def command(self, *words: str, for_a_friend: bool = False) -> str:
        """A command line with this server's flags, for the user to copy."""
        server, tls, ca, profile, _, language = self.destination
        flags = ["--server", server] if server else []
        if ca or tls:
            flags += ["--ca", ca] if ca else ["--tls"]
        flags += ["--profile", profile] if profile and not for_a_friend else []
        flags += ["--language", language] if language and not for_a_friend else []
        return shlex.join(["cardhall", *words, *flags])

    def link(self, path: str) -> str:
        """The address of a page in the browser client, or nothing if the server has none."""
        base = self.about.web_url
        if base == "/":
            scheme = "https" if self.destination.tls or self.destination.ca else "http"
            base = f"{scheme}://{self.destination.server}"
        return base + path if _ADDRESS.fullmatch(base) else ""

    def warn_before_password(self) -> None:
        if self.client.secure:
            return
        console.tell(
            f"warning: {self.client.target} is reached without TLS, so anyone on the way can read "
            "your password"
        )
        if console.someone_is_typing() and not console.confirm("Send it all the same?"):
            raise Failure("no password was sent: use --tls if the server has it")
        warnings.simplefilter("ignore", cardhall.ClearTextWarning)


@contextmanager
def reach(destination: Destination) -> Iterator[Server]:
    """Inside the block, an error from the server becomes a `Failure`."""
    with ExitStack() as stack:
        if destination.server:
            destination = _normalised(destination)
            target, admin_secret = destination.server, ""
        else:
            destination = destination._replace(tls=False, ca="")
            target, admin_secret = _start_local_platform(stack)
        client = stack.enter_context(_client_for(target, destination))
        about = _first_contact(client, destination)
        try:
            yield Server(destination, client, about, admin_secret)
        except cardhall.CardhallError as error:
            raise failure_for(error) from None


@asynccontextmanager
async def best_effort() -> AsyncIterator[None]:
    """For a last call before exiting, which the server can do without. It waits only briefly."""
    with suppress(TimeoutError, cardhall.CardhallError):
        async with asyncio.timeout(3):
            yield


def failure_for(error: cardhall.CardhallError) -> Failure:
    if error.reason == "UNREACHABLE":
        return Failure("lost the connection to the server")
    is_mistake = isinstance(error, cardhall.BadRequest | cardhall.NotFound)
    return Failure(error.message or error.reason, BAD_INPUT if is_mistake else FAILED)


def _normalised(destination: Destination) -> Destination:
    given = destination.server.strip()
    address = _ADDRESS.fullmatch(given)
    if not address and _GRPC_TARGET.fullmatch(given):
        return destination._replace(server=given)
    port = int(address["port"] or _USUAL_PORT) if address else 0
    if not address or not 0 < port < 1 << 16:
        raise Failure(f"{given!r} is not a server's address: write HOST:PORT", BAD_INPUT)
    tls = destination.tls or address["scheme"] in ("https", "grpcs")
    return destination._replace(server=f"{address['host'].lower()}:{port}", tls=tls)


def _start_local_platform(stack: ExitStack) -> tuple[str, str]:
    try:
        platform = stack.enter_context(load_service("local-platform")(home(), console.confirm))
    except RuntimeError as error:
        raise Failure(str(error)) from None
    return platform.address, platform.admin_secret


def _client_for(target: str, destination: Destination) -> cardhall.Client:
    try:
        return cardhall.Client(
            target, tls=destination.tls, ca=destination.ca or None, language=destination.language
        )
    except OSError as error:
        raise Failure(f"can't read {destination.ca!r}: {error.strerror}", BAD_INPUT) from None
    except ValueError as error:
        raise Failure(str(error), BAD_INPUT) from None


def _first_contact(client: cardhall.Client, destination: Destination) -> GetServerResponse:
    name = destination.server or "the local platform"
    client.patience = _FIRST_CONTACT_SECONDS if destination.server else _PATIENCE_SECONDS
    try:
        return client.server()
    except cardhall.CardhallError as error:
        raise Failure(f"can't reach {name}: {_cause(error, destination)}") from None
    finally:
        client.patience = _PATIENCE_SECONDS


def _cause(error: cardhall.CardhallError, destination: Destination) -> str:
    if error.reason == "UNIMPLEMENTED":
        return NOT_CARDHALL
    address = _ADDRESS.fullmatch(destination.server)
    if error.reason != "UNREACHABLE":
        return error.message
    if not address:
        return "it does not answer"
    return why_unreachable(address["host"].strip("[]"), int(address["port"]), destination)
