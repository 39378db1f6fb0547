"""AdminService."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic import SecretStr

from cardhall.v1 import admin_pb2 as pb
from cardhall_matchmaker.matches.stored import ALL_TABLES, MATCHES
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.players.directory import PlayerDirectory
from cardhall_matchmaker.players.name_index import find_account
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.removal import ban, lift_ban
from cardhall_matchmaker.players.revocations import Revocations, schedule_revocation
from cardhall_matchmaker.storage.retries import hash_action
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.authenticator import Authenticator, has_secret
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.logs import log


@dataclass(frozen=True)
class AdminServicer:
    auth: Authenticator
    store: MatchmakerStore
    tables: Tables
    directory: PlayerDirectory
    revocations: Revocations
    passwords: Passwords
    secret: SecretStr | None

    async def list_tables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        self._require_operator(call, "ListTables")
        stored, token = await ALL_TABLES.page(self.store, MATCHES, request)
        matches = [each.match() for each in stored]
        return pb.ListTablesResponse(matches=matches, next_page_token=token)

    async def list_players(
        self, request: pb.ListPlayersRequest, call: Call
    ) -> pb.ListPlayersResponse:
        self._require_operator(call, "ListPlayers")
        accounts, token = await self.directory.page(request, only_banned=request.only_banned)
        players = [pb.ListedPlayer(player=each.player, banned=each.banned) for each in accounts]
        return pb.ListPlayersResponse(players=players, next_page_token=token)

    async def end_table(self, request: pb.EndTableRequest, call: Call) -> pb.EndTableResponse:
        self._require_operator(call, "EndTable")
        await self.tables.stop(request.table_id)
        log.info(
            "the operator ended a table", table_id=request.table_id, request_id=request.request_id
        )
        return pb.EndTableResponse()

    async def ban_player(self, request: pb.BanPlayerRequest, call: Call) -> pb.BanPlayerResponse:
        self._require_operator(call, "BanPlayer")
        action, change = ("lifted a ban", lift_ban) if request.lift else ("banned a player", ban)
        account = await self._change_account(request.player, action, request.request_id, change)
        return pb.BanPlayerResponse(player=account.player)

    async def reset_password(
        self, request: pb.ResetPasswordRequest, call: Call
    ) -> pb.ResetPasswordResponse:
        self._require_operator(call, "ResetPassword")

        async def reset(tx: Transaction, account: Account) -> None:
            account.password_hash = await self.passwords.hash(request.password, "operator")
            await schedule_revocation(tx, account, account.tokens)

        account = await self._change_account(
            request.player, "reset a password", request.request_id, reset
        )
        return pb.ResetPasswordResponse(player=account.player)

    def _require_operator(self, call: Call, method: str) -> None:
        address = self.auth.anonymous(call)
        try:
            call.bearer()  # a missing token is NO_TOKEN, whether or not there is a secret
            if not self.secret:
                raise AnyCall.BAD_TOKEN(
                    "this server has no admin secret: set CARDHALL_ADMIN_SECRET"
                )
            if not has_secret(call, self.secret):
                raise AnyCall.BAD_TOKEN("this call needs the admin secret as its token")
        except Refusal as refusal:
            self.auth.count_wrong_token(call)  # before logging, so that the log can't be flooded
            log.warning(
                "an admin call was refused", method=method, address=address, reason=refusal.reason
            )
            raise

    async def _change_account(
        self,
        player: str,
        action: str,
        request_id: str,
        change: Callable[[Transaction, Account], Awaitable[None]],
    ) -> Account:
        async def change_once(tx: Transaction) -> Account:
            account = await find_account(tx, player)
            if account.is_new(hash_action("operator", action, request_id)):
                await change(tx, account)
                tx.put(ACCOUNTS, account.id, account)
            return account

        account = await self.store.transact(change_once)
        await self.revocations.revoke_pending(account.id)
        log.info(f"the operator {action}", player_id=account.id, request_id=request_id)
        return account
