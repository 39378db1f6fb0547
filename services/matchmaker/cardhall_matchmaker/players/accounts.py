"""What is stored about a player."""

from functools import partial

import msgspec

from cardhall.v1.players_pb2 import Player
from cardhall.v1.table_pb2 import Occupant
from cardhall_matchmaker.matches.ratings import Skill
from cardhall_matchmaker.players.look_alikes import (
    INDEX_VERSION,
    INDEXED,
    add_to_index,
    indexed_like,
    update_index,
)
from cardhall_matchmaker.players.names import checked_name, folded, skeletons_of
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.chores import LEASE_MS, Chore
from cardhall_matchmaker.storage.hall import Hall, Shelf, Transaction
from cardhall_matchmaker.storage.retries import Marked
from cardhall_runtime.errors import quoted
from cardhall_runtime.token_streams import token_revoked

_INDEXED_AT_ONCE = 200
_INDEX_TRUSTED_MS = 2 * 24 * 60 * 60 * 1000  # matchmakers renew it daily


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
        raise token_revoked()
    return account


async def account_named(tx: Transaction, name: str) -> Account:
    player_id = await tx.get(NAMES, folded(name))
    if player_id and (account := await tx.get(ACCOUNTS, player_id)):
        return account
    raise Reason.NO_SUCH_PLAYER(f"no player is called {quoted(name)}: check the spelling")


async def rename(tx: Transaction, account: Account, text: str) -> None:
    if text == account.name:  # it stays valid, even if it couldn't be chosen today
        return
    name = checked_name(text)
    if await tx.get(NAMES, folded(name)) not in (None, account.id):
        raise Reason.NAME_TAKEN(f"the name {quoted(name)} is taken: choose another")
    if not await tx.hall.get(INDEXED, INDEX_VERSION):
        await index_names(tx.hall)
    for player_id in await indexed_like(tx, name) - {account.id}:
        other = await tx.get(ACCOUNTS, player_id)
        if other and skeletons_of(other.name) & skeletons_of(name):
            raise Reason.NAME_TAKEN(
                f"the name {quoted(name)} looks like {quoted(other.name)}, which is taken: "
                "choose another"
            )
    await update_index(tx, account.id, old=account.name, new=name)
    tx.remove(NAMES, folded(account.name))
    tx.put(NAMES, folded(name), account.id)
    account.name = name


async def index_names(hall: Hall) -> None:
    """Put every stored name in the index of look-alikes, which older matchmakers don't keep."""

    async def add(ids: list[str], tx: Transaction) -> None:
        accounts = hall.readable(ACCOUNTS, ids)
        await add_to_index(tx, {id_: each.name async for id_, each in accounts if each})

    async def finish(tx: Transaction) -> None:
        tx.put(INDEXED, INDEX_VERSION, True, keep_ms=_INDEX_TRUSTED_MS)

    prefix = ACCOUNTS.key("")
    keys = hall.store.redis.scan_iter(f"{prefix}*", count=1000)
    ids = [key.decode().removeprefix(prefix) async for key in keys]
    for start in range(0, len(ids), _INDEXED_AT_ONCE):
        await hall.transact(partial(add, ids[start : start + _INDEXED_AT_ONCE]))
    await hall.transact(finish)


async def withdraw_tokens(tx: Transaction, account: Account, hashes: list[str]) -> None:
    """Note tokens for revoking. Call `Revocations.carry_out` after the commit.

    The note is made even for no tokens, since a banned player who has none may still hold seats.
    """
    tx.put(REVOKED, account.id, [*(await tx.get(REVOKED, account.id) or ()), *hashes])
    Chore.REVOKE_TOKENS.schedule(tx, account.id, after_ms=LEASE_MS)
    account.tokens = [each for each in account.tokens if each not in hashes]
