"""Who the user is on a server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

import cardhall
from cardhall.v1.players_pb2 import Player
from cardhall_cli import console
from cardhall_cli.failures import Failure
from cardhall_cli.logins import Login, login_file
from cardhall_cli.requests import Destination
from cardhall_cli.servers import Server, reach


class UserAccount:
    """Keeps the saved login for a server the same as the token that its client uses."""

    player: Player

    def __init__(self, server: Server) -> None:
        self.server = server
        self.client = server.client
        self._file = login_file(server.about.server_id, server.destination.profile)

    def saved_login(self) -> Login | None:
        """The saved login, if there is one. Fails if its token may not go to this address."""
        login = self._file.read()
        if not login or login.may_go_to(self.server.place):
            return login
        claim = (
            f"{self.client.target} says that it is the server where you are {login.name}, "
            f"which you have reached only at {', '.join(login.places)}"
        )
        question = f"{claim}. Send it your login?"
        if not (self.server.destination.trust_address or console.confirm(question)):
            raise Failure(f"{claim}: if that is so, add --trust-address")
        return msgspec.structs.replace(login, places=(*login.places, self.server.place))

    def use_saved_login(self) -> bool:
        """Returns False if there is no saved login, or if it was a guest's and has expired."""
        login = self.saved_login()
        if not login:
            return False
        self.client.token = login.token
        try:
            self.player = self.client.me().player
        except cardhall.Unauthenticated:
            self.client.token = ""
            if not login.guest:
                again = self.server.command("login", login.name)
                raise Failure(f"your login has expired or was revoked: run {again}") from None
            console.tell(f"Your login as the guest {login.name} has expired or was revoked.")
            return False
        with self._file.locked():
            if (latest := self._file.read()) and latest.token == login.token:
                self._save(login.places)
        return True

    def ensure_login(self, *, announce: bool = True) -> None:
        """Uses the saved login, or else creates a guest."""
        before = self._file.read()
        if self.use_saved_login():
            return
        join_password = self._join_password()
        with self._file.locked():
            if self._file.read() == before:
                self.player = self.client.log_in_as_guest(join_password=join_password)
                self._save((self.server.place,))
                if announce:
                    rename = self.server.command("account", "name", "NAME")
                    console.tell(f"You are the guest {self.player.name}. To change that: {rename}")
                return
        self.ensure_login()  # another terminal has just made the guest

    def log_in(self, name: str, password: str) -> None:
        self.player = self.client.log_in(name, password)
        with self._file.locked():
            # Addresses that were trusted with an earlier token are not trusted with this one.
            self._save((self.server.place,))

    def save_player(self, player: Player) -> None:
        """Save a change of name, or that the player now has a password."""
        self.player = player
        with self._file.locked():
            if (login := self._file.read()) and login.token == self.client.token:
                self._save(login.places)

    def forget(self) -> None:
        with self._file.locked():
            self._file.delete()

    def _save(self, places: tuple[str, ...]) -> None:
        server_id, player = self.server.about.server_id, self.player
        login = Login(server_id, self.client.token, player.name, player.guest, places)
        if login != self._file.read():
            self._file.write(login)

    def _join_password(self) -> str:
        if not self.server.about.needs_join_password:
            return ""
        given = os.environ.get("CARDHALL_JOIN_PASSWORD")
        if not (given or console.someone_is_typing()):
            raise Failure("this server has a join password: put it in CARDHALL_JOIN_PASSWORD")
        self.server.warn_before_password()
        return given or console.ask_secret("join password")


@contextmanager
def logged_in(destination: Destination) -> Iterator[UserAccount]:
    """The user's account, which is a new guest's the first time."""
    with reach(destination) as server:
        account = UserAccount(server)
        account.ensure_login()
        yield account
