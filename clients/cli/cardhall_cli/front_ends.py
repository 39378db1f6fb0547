"""Hands a request to the front end that suits the terminal."""

from cardhall_cli.requests import Destination, Request


def open_table(
    request: Request, destination: Destination, *, plain: bool, as_json: bool, autoplay: bool
) -> None:
    from cardhall_cli.account import logged_in
    from cardhall_cli.plain.visit import visit

    with logged_in(destination) as account:
        visit(account, request, as_json=as_json, autoplay=autoplay)


def open_home(destination: Destination) -> bool:
    """Shows the menu. False if there is no terminal to show it on."""
    return False
