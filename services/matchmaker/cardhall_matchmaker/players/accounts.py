"""What is stored about a player."""

import msgspec

from cardhall.v1.players_pb2 import Player
from cardhall.v1.table_pb2 import Occupant
from cardhall_matchmaker.matches.ratings import Skill
from cardhall_matchmaker.players.names import folded
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.chores import LEASE_MS, Chore
from cardhall_matchmaker.storage.hall import Shelf, Transaction
from cardhall_matchmaker.storage.retries import Marked
from cardhall_runtime.errors import AnyCall, quoted


class Sitter(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whose a seat will be: a player's, a bot's, or nobody's yet."""

    player_id: str = ""
    name: str = ""
    bot: bool = False
    bot_level: str = ""

    @property
    def occupant(self) -> Occupant:
        return Occupant(**msgspec.structs.asdict(self))


def bot_sitter(level: str) -> Sitter:
    return Sitter(bot=True, bot_level=level)


class Account(Marked):
    id: str
    name: str
    created_ms: int
    bot: bool = False
    banned: bool = False
    password_hash: str = ""
    tokens: list[str] = msgspec.field(default_factory=list)  # hashes, oldest first
    skills: dict[str, Skill] = msgspec.field(default_factory=dict)  # by game

    @property
    def player(self) -> Player:
        player = Player(id=self.id, name=self.name, guest=not self.password_hash, bot=self.bot)
        player.create_time.FromMilliseconds(self.created_ms)
        return player

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.id, self.name, self.bot)


ACCOUNTS = Shelf("player", Account)
NAMES = Shelf("name", str)  # from a folded name to its player's id
# Tokens live in other slots, so those to revoke are noted here first, by player.
REVOKED = Shelf("revoked", list[str])


async def own_account(tx: Transaction, player_id: str) -> Account:
    """The account of a caller, whose token may have outlived it by a moment."""
    account = await tx.get(ACCOUNTS, player_id)
    if not account or account.banned:
        raise AnyCall.BAD_TOKEN("this token has been revoked: log in again")
    return account


async def account_named(tx: Transaction, name: str) -> Account:
    player_id = await tx.get(NAMES, folded(name))
    if player_id and (account := await tx.get(ACCOUNTS, player_id)):
        return account
    raise Reason.NO_SUCH_PLAYER(f"no player is called {quoted(name)}: check the spelling")


async def rename(tx: Transaction, account: Account, name: str) -> None:
    if await tx.get(NAMES, folded(name)) not in (None, account.id):
        raise Reason.NAME_TAKEN(f"the name {quoted(name)} is taken: choose another")
    tx.remove(NAMES, folded(account.name))
    tx.put(NAMES, folded(name), account.id)
    account.name = name


async def withdraw_tokens(tx: Transaction, account: Account, hashes: list[str]) -> None:
    """Note tokens for revoking. Call `Logins.revoke_withdrawn` after the commit."""
    if hashes:
        tx.put(REVOKED, account.id, [*(await tx.get(REVOKED, account.id) or ()), *hashes])
        Chore.REVOKE_TOKENS.schedule(tx, account.id, after_ms=LEASE_MS)
        account.tokens = [each for each in account.tokens if each not in hashes]
