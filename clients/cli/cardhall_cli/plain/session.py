"""The state that every part of the plain front end shares."""

from cardhall_cli import console
from cardhall_cli.account import UserAccount
from cardhall_cli.mutes import Mutes
from cardhall_cli.plain.keyboard import Keyboard
from cardhall_cli.plain.output import JsonOutput, TextOutput

_RECONNECT_SECONDS = 120


class PlainSession:
    def __init__(self, account: UserAccount, *, as_json: bool, autoplay: bool) -> None:
        self.account, self.as_json, self.autoplay = account, as_json, autoplay
        self.client = account.server.async_client(_report_connection, _RECONNECT_SECONDS)
        self.keyboard = Keyboard(ignored=autoplay)
        self.output = JsonOutput() if as_json else TextOutput()
        self.mutes = Mutes(account)
        self.is_interactive = self.keyboard.is_typed and not as_json  # a person, not a program
        self.exit_note = ""  # what to add to the last message if the command stops now


def _report_connection(connected: bool) -> None:
    console.tell("The connection is back." if connected else "Lost the connection; trying again.")
