"""Creates guests and logs players in. Both give the caller a new token."""

import secrets
from dataclasses import dataclass

from cardhall_matchmaker.metrics import GUESTS
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.players.directory import list_account
from cardhall_matchmaker.players.name_index import account_named, unused_guest_name, update_index
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.revocations import schedule_revocation
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.tokens import Tokens, new_token, token_hash
from cardhall_text.text import Text

_MOST_TOKENS = 50


@dataclass(frozen=True)
class Logins:
    """A token is stored first, then listed in its account, and only then given to the caller."""

    store: MatchmakerStore
    tokens: Tokens
    passwords: Passwords
    guests_per_hour: int

    async def create_guest(self, address: str, *, bot: bool) -> tuple[Account, str]:
        message = Text.of(
            "too many guests have been made from your address: try again in {seconds} s"
        )
        quota = Quota("guests", self.guests_per_hour, 3600, Reason.TOO_MANY_GUESTS, message)
        await quota.spend(self.store, address)
        player_id, token = f"p{secrets.token_hex(8)}", new_token()
        await self.tokens.grant(token_hash(token), player_id)

        async def create(tx: Transaction) -> Account:
            name = await unused_guest_name(tx)
            await update_index(tx, player_id, new=name)
            account = Account(player_id, name, tx.now, bot, tokens=[token_hash(token)])
            tx.put(ACCOUNTS, player_id, account)
            list_account(tx, account)
            Job.EXPIRE_GUEST.schedule(tx, player_id, after_ms=self.tokens.idle_ms)
            return account

        account = await self.store.transact(create)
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
            await self.passwords.verify(password, account.password_hash, account.id, address)
            if account.banned:
                raise Reason.BANNED("the operator of this server has banned this player")
            await self.tokens.grant(token_hash(token), account.id)
            account.tokens.append(token_hash(token))
            if oldest := account.tokens[:-_MOST_TOKENS]:
                await schedule_revocation(tx, account, oldest)
            tx.put(ACCOUNTS, account.id, account)
            return account

        return await self.store.transact(add_token), token
