"""Saved logins: one for each server's id.

Any server can claim any id. So a login also lists the addresses where its token has been used, and
the token is sent to no other address until the user confirms that the server has moved.
"""

import msgspec

from cardhall_cli.saved import SavedFile

THIS_MACHINE = "local"


class Login(msgspec.Struct, frozen=True):
    server_id: str
    token: str
    name: str
    guest: bool
    places: tuple[str, ...]  # "local", "HOST:PORT", or "tls://HOST:PORT"

    def may_go_to(self, place: str) -> bool:
        """Adding TLS at a known address is safe, but dropping it is not."""
        return place in self.places or place.removeprefix("tls://") in self.places


def login_file(server_id: str, profile: str = "") -> SavedFile[Login]:
    return SavedFile(Login, "logins", server_id, profile)
