"""`cardhall web`."""

import threading
import webbrowser
from typing import Annotated

from typer import Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import with_flag_groups
from cardhall_cli.entry_points import load_service
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination

app = Typer()


@app.command(epilog="Example: cardhall web")
@with_flag_groups
def web(
    where: Destination,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address.")] = False,
) -> None:
    """Play in a browser, on the local platform.

    You are the same player there as here. It runs until Ctrl-C.
    """
    from cardhall_cli.account import logged_in

    if where.server:
        raise Failure(
            "this opens only the local platform: leave out --server and CARDHALL_SERVER, or open "
            "that server's own address in your browser",
            BAD_INPUT,
        )

    def announce(address: str) -> None:
        console.tell("Cardhall is at this address, which logs you in once. Ctrl-C stops it.")
        print(address, flush=True)
        if not no_open:  # in a thread, since some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with logged_in(where) as account:
        try:
            load_service("local-web")(account.client.target, account.client.token, announce)
        except RuntimeError as error:
            raise Failure(str(error)) from None
