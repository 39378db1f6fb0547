"""Hands a request to the front end that suits the terminal."""

import os
import sys
import threading
from importlib import import_module

from cardhall_cli import console
from cardhall_cli.requests import Destination, Request


def has_full_screen() -> bool:
    return console.someone_is_typing() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def open_plain(
    request: Request, destination: Destination, *, as_json: bool, autoplay: bool
) -> None:
    from cardhall_cli.account import logged_in
    from cardhall_cli.plain.visit import visit

    with logged_in(destination) as account:
        visit(account, request, as_json=as_json, autoplay=autoplay)


def open_full_screen(request: Request | None, destination: Destination) -> None:
    """With no request, the menu."""
    from cardhall_cli.account import logged_in

    # Textual loads while the local platform starts.
    loading = threading.Thread(target=import_module, args=["cardhall_cli.tui.launch"])
    loading.start()
    with logged_in(destination) as account:
        loading.join()
        from cardhall_cli.tui.launch import launch

        launch(account, request)
