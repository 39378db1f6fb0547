"""Runs the full-screen client, and says what is left to say once the terminal is back."""

import cardhall
from cardhall_cli import console
from cardhall_cli.account import Account
from cardhall_cli.requests import Request
from cardhall_cli.servers import failure_for
from cardhall_cli.tui.app import CardhallApp
from cardhall_cli.wording import how_to_resume


def launch(account: Account, request: Request | None) -> None:
    """With no request, it opens on the home menu."""
    app = CardhallApp(account, request)
    app.run()
    for table_id in app.session.unfinished:
        console.tell(f"Your seat is kept; {how_to_resume(account.server, table_id)}")
    if failure := app.session.failure:
        raise failure_for(failure) if isinstance(failure, cardhall.CardhallError) else failure
