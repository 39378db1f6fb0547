"""PlayerService."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version

from redis import RedisError

from cardhall.v1 import players_pb2 as pb
from cardhall_matchmaker.archive.erasure import Erasure, schedule_erasure
from cardhall_matchmaker.lobbies.stored import rename_in_lobbies
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account, active_account
from cardhall_matchmaker.players.logins import Logins
from cardhall_matchmaker.players.name_index import rename
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.removal import delete_account
from cardhall_matchmaker.players.revocations import Revocations, schedule_revocation
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.retries import RETRY_MS, RetriableRequest, hash_request
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import Refusal
from cardhall_runtime.tokens import token_hash

_VERSION = version("cardhall")
_ERASURE_SECONDS = 2
_SERVER = Collection("server", str)
# From the hash of a request that revoked its own token, to its player. A retry of that request
# can't be authenticated in the usual way.
_FINAL_REQUESTS = Collection("farewell", str)


@dataclass(frozen=True)
class PlayerServicer:
    auth: Authenticator
    store: MatchmakerStore
    logins: Logins
    revocations: Revocations
    erasure: Erasure
    passwords: Passwords
    settings: MatchmakerSettings

    async def get_server(self, request: pb.GetServerRequest, call: Call) -> pb.GetServerResponse:
        self.auth.anonymous(call)
        return pb.GetServerResponse(
            server_id=await self.store.transact(_server_id),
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
            await schedule_revocation(tx, account, [token_hash(call.bearer())])
            tx.put(ACCOUNTS, account.id, account)

        await self._make_final_request(call, request, log_out)
        return pb.LogOutResponse()

    async def get_me(self, request: pb.GetMeRequest, call: Call) -> pb.GetMeResponse:
        account = await active_account(Transaction(self.store), await self.auth.player(call))
        ratings = [skill.to_message(game) for game, skill in sorted(account.skills.items())]
        return pb.GetMeResponse(player=account.player, ratings=ratings)

    async def update_me(self, request: pb.UpdateMeRequest, call: Call) -> pb.UpdateMeResponse:
        player_id = await self.auth.player(call)

        async def update(tx: Transaction) -> Account:
            account = await active_account(tx, player_id)
            if not account.is_new(hash_request(player_id, request)):
                return account
            if request.HasField("name"):
                await rename(tx, account, request.name)
                await rename_in_lobbies(tx, account.participant)
            if request.HasField("password"):
                await self._confirm_password(account, request.current_password, call)
                account.password_hash = await self.passwords.hash(request.password, player_id)
                own = token_hash(call.bearer())
                await schedule_revocation(tx, account, [t for t in account.tokens if t != own])
            if request.HasField("bot"):
                account.bot = request.bot
            if request.HasField("name") or request.HasField("bot"):
                Job.UPDATE_ENTRANT.schedule_if_absent(tx, player_id)
            tx.put(ACCOUNTS, player_id, account)
            return account

        account = await self.store.transact(update)
        await self.revocations.revoke_pending(player_id)
        return pb.UpdateMeResponse(player=account.player)

    async def delete_me(self, request: pb.DeleteMeRequest, call: Call) -> pb.DeleteMeResponse:
        async def delete(tx: Transaction, account: Account) -> None:
            await self._confirm_password(account, request.password, call)
            await delete_account(tx, account)
            schedule_erasure(tx, account.id)

        player_id = await self._make_final_request(call, request, delete)
        with suppress(Refusal, RedisError, TimeoutError):  # the job finishes what is left
            async with asyncio.timeout(_ERASURE_SECONDS):
                await self.erasure.erase(player_id)
        return pb.DeleteMeResponse()

    async def _confirm_password(self, account: Account, password: str, call: Call) -> None:
        if not account.password_hash:
            return
        if not password:
            raise Reason.WRONG_PASSWORD("this needs your current password")
        address = self.auth.anonymous(call)
        await self.passwords.verify(password, account.password_hash, account.id, address)

    async def _make_final_request(
        self,
        call: Call,
        request: RetriableRequest,
        action: Callable[[Transaction, Account], Awaitable[None]],
    ) -> str:
        """Run a request that revokes the caller's own token, safe for a retry. Gives their id."""
        request_hash = hash_request(call.bearer(), request).hex()

        async def run_once(tx: Transaction) -> str:
            if player_id := await tx.get(_FINAL_REQUESTS, request_hash):
                self.auth.anonymous(call)
            else:
                player_id = await self.auth.player(call)
                await action(tx, await active_account(tx, player_id))
                tx.put(_FINAL_REQUESTS, request_hash, player_id, keep_ms=RETRY_MS)
            return player_id

        player_id = await self.store.transact(run_once)
        await self.revocations.revoke_pending(player_id)
        return player_id


async def _server_id(tx: Transaction) -> str:
    if not (server_id := await tx.get(_SERVER, "id")):
        tx.put(_SERVER, "id", server_id := secrets.token_hex(16))
    return server_id
