"""`cardhall serve`: the whole platform, in the foreground."""

import errno
import ipaddress
import socket
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from cardhall_local.check_settings import check_local
from cardhall_local.errors import PlatformError, using_folder
from cardhall_local.home import chosen_home
from cardhall_local.install_redis import find_or_install_redis
from cardhall_local.locks import Lock
from cardhall_local.paths import PlatformPaths
from cardhall_local.processes import TcpListener
from cardhall_local.supervisor import POLL_SECONDS, supervise
from cardhall_runtime.environment import BadSetting

_HANDOVER_SECONDS = 30
_SERVE_LOCK_SECONDS = 0.5  # a client takes the lock briefly, to test whether it is free

app = typer.Typer(add_completion=False)


@app.command(
    epilog="Examples:\n\ncardhall serve\n\ncardhall serve --host 0.0.0.0 --data /srv/cardhall"
)
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")
    ] = 50051,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The data folder.", show_default="CARDHALL_HOME"),
    ] = None,
    host: Annotated[
        str,
        typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in (IPv6 too)."),
    ] = "127.0.0.1",
) -> None:
    """Run the whole platform in the foreground, until Ctrl-C."""
    home = data or chosen_home()
    try:
        with using_folder(home):
            _serve(_free_listener(host, port), PlatformPaths(home))
    except PlatformError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _serve(listener: TcpListener, paths: PlatformPaths) -> None:
    try:
        findings = check_local()
    except BadSetting as error:
        raise PlatformError(str(error)) from None

    def announce() -> None:
        typer.echo(f"Cardhall is serving on {listener.address}. Ctrl-C stops it.", err=True)
        typer.echo(f"Its data and logs are in {paths.logs.parent}.", err=True)
        if listener.is_wildcard:
            typer.echo(
                "That is every address of this machine, both IPv4 and IPv6. "
                "To listen on only one, give it to --host.",
                err=True,
            )
        if not listener.loopback:
            typer.echo("Other machines can connect, and nothing is encrypted.", err=True)
        findings.show()

    redis = find_or_install_redis(paths.home, _confirm)
    with Lock.on(paths.serve_lock) as serving, Lock.on(paths.running_lock) as running:
        # A supervisor that a client started stops when the serve lock is taken. Clients reconnect.
        if not (_take(serving, _SERVE_LOCK_SECONDS) and _take(running, _HANDOVER_SECONDS)):
            raise PlatformError(
                f"Cardhall is already serving from {paths.home}: stop it, or choose another --data"
            )
        supervise(paths, redis, running, listener=listener, on_ready=announce)


def _free_listener(host: str, port: int) -> TcpListener:
    try:
        places = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, place = min(places, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family) as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind(place)
            ip, port = trial.getsockname()[:2]
    except (OSError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                message = f"port {port} is busy: choose another with --port"
            case errno.EACCES:
                message = f"you may not listen on port {port}: choose one above 1023 with --port"
            case _:
                message = f"{host[:80]!r} is not an address of this machine: choose another --host"
        raise PlatformError(message) from None
    address = f"[{ip}]:{port}" if family == socket.AF_INET6 else f"{ip}:{port}"
    return TcpListener(address, ipaddress.ip_address(ip).is_loopback)


def _take(lock: Lock, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (taken := lock.try_to_take()) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return taken


def _confirm(question: str) -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and typer.confirm(question, True, err=True)
