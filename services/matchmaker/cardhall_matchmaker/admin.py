"""AdminService."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic import SecretStr

from cardhall.v1 import admin_pb2 as pb
from cardhall_matchmaker.matches.entries import ALL_TABLES, MATCHES
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account, account_named, withdraw_tokens
from cardhall_matchmaker.players.departures import ban, lift_ban
from cardhall_matchmaker.players.directory import Directory
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.revocations import Revocations
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.retries import request_mark
from cardhall_runtime.authenticator import Authenticator, require_secret
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.logs import log

_NO_SECRET = "this server has no admin secret: set CARDHALL_ADMIN_SECRET"


@dataclass(frozen=True)
class AdminServicer:
    auth: Authenticator
    hall: Hall
    tables: Tables
    directory: Directory
    revocations: Revocations
    passwords: Passwords
    secret: SecretStr | None

    async def list_tables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        self._admit(call, "ListTables")
        page = await ALL_TABLES.page(self.hall, MATCHES, request, lambda _: True)
        return pb.ListTablesResponse(
            matches=[entry.match() for entry in page.values], next_page_token=page.next_token
        )

    async def list_players(
        self, request: pb.ListPlayersRequest, call: Call
    ) -> pb.ListPlayersResponse:
        self._admit(call, "ListPlayers")
        page = await self.directory.page(request, only_banned=request.only_banned)
        players = [pb.ListedPlayer(player=each.player, banned=each.banned) for each in page.values]
        return pb.ListPlayersResponse(players=players, next_page_token=page.next_token)

    async def end_table(self, request: pb.EndTableRequest, call: Call) -> pb.EndTableResponse:
        self._admit(call, "EndTable")
        await self.tables.stop(request.table_id)
        log.info(
            "the operator ended a table", table_id=request.table_id, request_id=request.request_id
        )
        return pb.EndTableResponse()

    async def ban_player(self, request: pb.BanPlayerRequest, call: Call) -> pb.BanPlayerResponse:
        self._admit(call, "BanPlayer")

        async def set_ban(tx: Transaction, account: Account) -> None:
            if request.lift:
                lift_ban(tx, account)
            else:
                await ban(tx, account)

        action = "lifted a ban" if request.lift else "banned a player"
        account = await self._change(request.player, action, request.request_id, set_ban)
        return pb.BanPlayerResponse(player=account.player)

    async def reset_password(
        self, request: pb.ResetPasswordRequest, call: Call
    ) -> pb.ResetPasswordResponse:
        self._admit(call, "ResetPassword")

        async def reset(tx: Transaction, account: Account) -> None:
            account.password_hash = await self.passwords.hash(request.password, "operator")
            await withdraw_tokens(tx, account, account.tokens)

        account = await self._change(request.player, "reset a password", request.request_id, reset)
        return pb.ResetPasswordResponse(player=account.player)

    def _admit(self, call: Call, method: str) -> None:
        address = self.auth.anonymous(call)
        try:
            call.bearer()
            if not self.secret:
                raise AnyCall.BAD_TOKEN(_NO_SECRET)
            require_secret(call, self.secret, "admin secret")
        except Refusal as refusal:
            self.auth.count_wrong_token(call)  # first, so that a stranger can't fill the log
            log.warning(
                "an admin call was refused", method=method, address=address, reason=refusal.reason
            )
            raise

    async def _change(
        self,
        player: str,
        action: str,
        request_id: str,
        change: Callable[[Transaction, Account], Awaitable[None]],
    ) -> Account:
        async def once(tx: Transaction) -> Account:
            account = await tx.get(ACCOUNTS, player) or await account_named(tx, player)
            if account.is_new(request_mark("operator", action, request_id)):
                await change(tx, account)
                tx.put(ACCOUNTS, account.id, account)
            return account

        account = await self.hall.transact(once)
        await self.revocations.carry_out(account.id)
        log.info(f"the operator {action}", player_id=account.id, request_id=request_id)
        return account
