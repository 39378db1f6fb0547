"""The server, and the player's account on it."""

import warnings

from cardhall._errors import ClearTextWarning
from cardhall._link import Caller
from cardhall.v1 import players_pb2 as pb


class PlayerCalls(Caller):
    target: str
    secure: bool

    async def server(self) -> pb.GetServerResponse:
        """The server's id and version, and whether it needs a join password."""
        return await self._call(pb.GetServerRequest(), pb.GetServerResponse)

    async def log_in_as_guest(self, *, bot: bool = False, join_password: str = "") -> pb.Player:
        """Become a new player. Keep `token` to be the same one another time."""
        self._warn_if_exposed(join_password)
        request = pb.CreateGuestRequest(bot=bot, join_password=join_password)
        response = await self._call(request, pb.CreateGuestResponse)
        self.token = response.token
        return response.player

    async def log_in(self, name: str, password: str) -> pb.Player:
        """Become the player of that name."""
        self._warn_if_exposed(password)
        response = await self._call(pb.LogInRequest(name=name, password=password), pb.LogInResponse)
        self.token = response.token
        return response.player

    async def log_out(self) -> None:
        """Revoke `token`."""
        await self._call(pb.LogOutRequest(), pb.LogOutResponse)
        self.token = ""

    async def me(self) -> pb.GetMeResponse:
        """The player, and the player's ratings."""
        return await self._call(pb.GetMeRequest(), pb.GetMeResponse)

    async def update_me(
        self,
        *,
        name: str | None = None,
        password: str | None = None,
        current_password: str = "",
        bot: bool | None = None,
    ) -> pb.Player:
        """Change what is given. Replacing a password needs the current one."""
        self._warn_if_exposed(password or current_password)
        request = pb.UpdateMeRequest(
            name=name, password=password, current_password=current_password, bot=bot
        )
        return (await self._call(request, pb.UpdateMeResponse)).player

    async def delete_me(self, password: str = "") -> None:
        """Delete the account, with its ratings and history."""
        self._warn_if_exposed(password)
        await self._call(pb.DeleteMeRequest(password=password), pb.DeleteMeResponse)
        self.token = ""

    def _warn_if_exposed(self, password: str) -> None:
        if password and not self.secure:
            message = f"sending a password to {self.target} without TLS"
            warnings.warn(message, ClearTextWarning, stacklevel=3)
