"""`cardhall serve`: the whole platform, in the foreground."""

import io
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import segno
import typer

from cardhall_local.check_settings import check_local
from cardhall_local.errors import PlatformError, using_folder
from cardhall_local.home import chosen_home
from cardhall_local.install_redis import find_or_install_redis
from cardhall_local.listeners import USUAL_WEB_PORT, free_listener, open_web_listener
from cardhall_local.locks import Lock
from cardhall_local.paths import PlatformPaths
from cardhall_local.processes import TcpListener, WebListener, web_url
from cardhall_local.supervisor import POLL_SECONDS, supervise
from cardhall_runtime.environment import BadSetting
from cardhall_web.pages import BUNDLE, why_no_client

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
    web_port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="The port for browsers.", show_default="8080 if free, else any"
        ),
    ] = None,
    no_web: Annotated[bool, typer.Option("--no-web", help="Serve only gRPC.")] = False,
) -> None:
    """Run the whole platform in the foreground, until Ctrl-C."""
    if no_web and web_port is not None:
        raise typer.BadParameter("choose one of --web-port and --no-web")
    if port and port == web_port:
        raise typer.BadParameter("--port and --web-port must differ")
    if port == USUAL_WEB_PORT:
        web_port = web_port or 0
    home = data or chosen_home()
    try:
        with using_folder(home), ExitStack() as stack:
            listener, web = free_listener(host, port), None
            if not no_web:
                web = open_web_listener(listener.ip, web_port)
                stack.enter_context(web.socket)
            _serve(listener, web, PlatformPaths(home))
    except PlatformError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _serve(listener: TcpListener, web: WebListener | None, paths: PlatformPaths) -> None:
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
        if web:
            _announce_web(web_url(web), loopback=listener.loopback)

    redis = find_or_install_redis(paths.home, _confirm)
    with Lock.on(paths.serve_lock) as serving, Lock.on(paths.running_lock) as running:
        # A supervisor that a client started stops when the serve lock is taken. Clients reconnect.
        if not (_take(serving, _SERVE_LOCK_SECONDS) and _take(running, _HANDOVER_SECONDS)):
            raise PlatformError(
                f"Cardhall is already serving from {paths.home}: stop it, or choose another --data"
            )
        supervise(paths, redis, running, listener=listener, web=web, on_ready=announce)


def _announce_web(url: str, *, loopback: bool) -> None:
    if problem := why_no_client(BUNDLE):
        typer.echo(f"{problem} Connect and gRPC-Web calls are served at {url}", err=True)
        return
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    typer.echo(f"Play in a browser at {url}", err=True)
    for line in code.getvalue().splitlines():  # the light squares are drawn, whatever the theme
        typer.secho(line, fg="bright_white", bg="black", err=True)
    if loopback:
        typer.echo("Only this machine can open it. For phones, add --host 0.0.0.0.", err=True)


def _take(lock: Lock, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (taken := lock.try_to_take()) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return taken


def _confirm(question: str) -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and typer.confirm(question, True, err=True)
