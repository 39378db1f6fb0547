"""Giving out tokens, and taking them back."""

import secrets

from cardhall_matchmaker.metrics import GUESTS
from cardhall_matchmaker.players.accounts import (
    ACCOUNTS,
    NAMES,
    Account,
    account_named,
    withdraw_tokens,
)
from cardhall_matchmaker.players.directory import list_account
from cardhall_matchmaker.players.look_alikes import indexed_like, update_index
from cardhall_matchmaker.players.names import folded, guest_name
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.chores import Chore
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_runtime.tokens import Tokens, new_token, token_hash

_MOST_TOKENS = 50


class Logins:
    """A token is stored before its account lists it, and told to nobody until both are done."""

    def __init__(
        self, hall: Hall, tokens: Tokens, passwords: Passwords, settings: MatchmakerSettings
    ) -> None:
        self._hall = hall
        self._tokens = tokens
        self._passwords = passwords
        complaint = "too many guests have been made from your address"
        self._guests = Quota(
            "guests", settings.guests_per_hour, 3600, Reason.TOO_MANY_GUESTS, complaint
        )

    async def create_guest(self, address: str, *, bot: bool) -> tuple[Account, str]:
        await self._guests.spend(self._hall, address)
        player_id, token = f"p{secrets.token_hex(8)}", new_token()
        await self._tokens.grant(token_hash(token), player_id)

        async def create(tx: Transaction) -> Account:
            name = guest_name()
            while await tx.get(NAMES, folded(name)) or await indexed_like(tx, name):
                name = guest_name()
            await update_index(tx, player_id, new=name)
            account = Account(player_id, name, tx.now, bot, tokens=[token_hash(token)])
            tx.put(ACCOUNTS, player_id, account)
            tx.put(NAMES, folded(name), player_id)
            list_account(tx, account)
            Chore.EXPIRE_GUEST.schedule(tx, player_id, after_ms=self._tokens.idle_ms)
            return account

        account = await self._hall.transact(create)
        GUESTS.inc()
        return account, token

    async def log_in(self, name: str, password: str, address: str) -> tuple[Account, str]:
        token = new_token()

        async def add_token(tx: Transaction) -> Account:
            account = await account_named(tx, name)
            if not account.password_hash:
                raise Reason.WRONG_PASSWORD(
                    "that player has no password: set one where the player is logged in"
                )
            await self._passwords.verify(password, account.password_hash, account.id, address)
            if account.banned:
                raise Reason.BANNED("the operator of this server has banned this player")
            await self._tokens.grant(token_hash(token), account.id)
            account.tokens.append(token_hash(token))
            if oldest := account.tokens[:-_MOST_TOKENS]:
                await withdraw_tokens(tx, account, oldest)
            tx.put(ACCOUNTS, account.id, account)
            return account

        return await self._hall.transact(add_token), token
