"""Hands a request to the front end that suits the terminal."""

import os
import sys
import threading
from importlib import import_module

from cardhall_cli import console
from cardhall_cli.requests import Destination, Request


def has_full_screen() -> bool:
    return console.someone_is_typing() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def open_plain(request: Request, where: Destination, *, as_json: bool, autoplay: bool) -> None:
    from cardhall_cli.account import logged_in
    from cardhall_cli.plain.match_flow import run_plain

    with logged_in(where) as account:
        run_plain(account, request, as_json=as_json, autoplay=autoplay)


def open_full_screen(request: Request | None, where: Destination) -> None:
    """With no request, it opens the menu."""
    from cardhall_cli.account import logged_in

    # Textual loads while the local platform starts.
    loading = threading.Thread(target=import_module, args=["cardhall_cli.tui.app"])
    loading.start()
    with logged_in(where) as account:
        loading.join()
        from cardhall_cli.tui.app import run_full_screen

        run_full_screen(account, request)
