"""PlayerService."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.metadata import version

from cardhall.v1 import players_pb2 as pb
from cardhall_matchmaker.players.accounts import (
    ACCOUNTS,
    Account,
    own_account,
    rename,
    withdraw_tokens,
)
from cardhall_matchmaker.players.departures import erase
from cardhall_matchmaker.players.logins import Logins
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.revocations import Revocations
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.hall import Hall, Shelf, Transaction
from cardhall_matchmaker.storage.retries import RETRY_MS, Request, mark_of
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.tokens import token_hash

_VERSION = version("cardhall")
_SERVER = Shelf("server", str)
# From a request that revoked its own token to its player, since a retry has no other proof.
_FAREWELLS = Shelf("farewell", str)


@dataclass(frozen=True)
class PlayerServicer:
    auth: Authenticator
    hall: Hall
    logins: Logins
    revocations: Revocations
    passwords: Passwords
    settings: MatchmakerSettings

    async def get_server(self, request: pb.GetServerRequest, call: Call) -> pb.GetServerResponse:
        self.auth.anonymous(call)
        return pb.GetServerResponse(
            server_id=await self.hall.transact(_server_id),
            version=_VERSION,
            needs_join_password=bool(self.settings.join_password),
            web_url=self.settings.web_url or "",
        )

    async def create_guest(
        self, request: pb.CreateGuestRequest, call: Call
    ) -> pb.CreateGuestResponse:
        address = self.auth.anonymous(call)
        await self.passwords.verify_join(request.join_password, address)
        account, token = await self.logins.create_guest(address, bot=request.bot)
        return pb.CreateGuestResponse(player=account.player, token=token)

    async def log_in(self, request: pb.LogInRequest, call: Call) -> pb.LogInResponse:
        address = self.auth.anonymous(call)
        account, token = await self.logins.log_in(request.name, request.password, address)
        return pb.LogInResponse(player=account.player, token=token)

    async def log_out(self, request: pb.LogOutRequest, call: Call) -> pb.LogOutResponse:
        async def log_out(tx: Transaction, account: Account) -> None:
            await withdraw_tokens(tx, account, [token_hash(call.bearer())])
            tx.put(ACCOUNTS, account.id, account)

        await self._say_farewell(call, request, log_out)
        return pb.LogOutResponse()

    async def get_me(self, request: pb.GetMeRequest, call: Call) -> pb.GetMeResponse:
        account = await own_account(Transaction(self.hall), await self.auth.player(call))
        ratings = [skill.message(game) for game, skill in sorted(account.skills.items())]
        return pb.GetMeResponse(player=account.player, ratings=ratings)

    async def update_me(self, request: pb.UpdateMeRequest, call: Call) -> pb.UpdateMeResponse:
        player_id = await self.auth.player(call)

        async def update(tx: Transaction) -> Account:
            account = await own_account(tx, player_id)
            if not account.is_new(mark_of(player_id, request)):
                return account
            if request.HasField("name"):
                await rename(tx, account, request.name)
            if request.HasField("password"):
                await self._confirm(account, request.current_password, call)
                account.password_hash = await self.passwords.hash(request.password, player_id)
                mine = token_hash(call.bearer())
                await withdraw_tokens(tx, account, [t for t in account.tokens if t != mine])
            if request.HasField("bot"):
                account.bot = request.bot
            tx.put(ACCOUNTS, player_id, account)
            return account

        account = await self.hall.transact(update)
        await self.revocations.carry_out(player_id)
        return pb.UpdateMeResponse(player=account.player)

    async def delete_me(self, request: pb.DeleteMeRequest, call: Call) -> pb.DeleteMeResponse:
        async def delete(tx: Transaction, account: Account) -> None:
            await self._confirm(account, request.password, call)
            await erase(tx, account)

        await self._say_farewell(call, request, delete)
        return pb.DeleteMeResponse()

    async def _confirm(self, account: Account, password: str, call: Call) -> None:
        if not account.password_hash:
            return
        if not password:
            raise Reason.WRONG_PASSWORD("this needs your current password")
        address = self.auth.anonymous(call)
        await self.passwords.verify(password, account.password_hash, account.id, address)

    async def _say_farewell(
        self,
        call: Call,
        request: Request,
        leave: Callable[[Transaction, Account], Awaitable[None]],
    ) -> None:
        """Do, once, something that ends the caller's token."""
        mark = mark_of(call.bearer(), request).hex()

        async def once(tx: Transaction) -> str:
            if player_id := await tx.get(_FAREWELLS, mark):
                self.auth.anonymous(call)
            else:
                player_id = await self.auth.player(call)
                await leave(tx, await own_account(tx, player_id))
                tx.put(_FAREWELLS, mark, player_id, keep_ms=RETRY_MS)
            return player_id

        await self.revocations.carry_out(await self.hall.transact(once))


async def _server_id(tx: Transaction) -> str:
    if not (server_id := await tx.get(_SERVER, "id")):
        tx.put(_SERVER, "id", server_id := secrets.token_hex(16))
    return server_id
