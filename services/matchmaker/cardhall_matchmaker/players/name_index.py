"""Finds players by name: exactly, for logging in, and by appearance, to refuse look-alikes."""

from importlib.metadata import version

from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.players.names import checked_name, folded, guest_name, skeletons_of
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.errors import quoted

# Raise the number when `skeletons_of` changes, so that stored names are indexed again.
_INDEX_VERSION = f"1 {version('confusable-homoglyphs')}"
_INDEXED = Collection("names-indexed", bool)  # by index version
_INDEX_TRUSTED_MS = 2 * 24 * 60 * 60 * 1000  # matchmakers renew it daily

_NAMES = Collection("name", str)  # from a folded name to its player's id
# From a skeleton to players' ids. Names that were chosen before this index may share one.
_SKELETONS = Collection("skeleton", list[str])


async def account_named(tx: Transaction, name: str) -> Account:
    player_id = await tx.get(_NAMES, folded(name))
    if player_id and (account := await tx.get(ACCOUNTS, player_id)):
        return account
    raise Reason.NO_SUCH_PLAYER(
        "no player is called {typed}: check the spelling", typed=quoted(name)
    )


async def find_account(tx: Transaction, id_or_name: str) -> Account:
    return await tx.get(ACCOUNTS, id_or_name) or await account_named(tx, id_or_name)


async def rename(tx: Transaction, account: Account, text: str) -> None:
    if text == account.name:  # it stays valid, even if it couldn't be chosen today
        return
    name = checked_name(text)
    if await tx.get(_NAMES, folded(name)) not in (None, account.id):
        raise Reason.NAME_TAKEN("the name {typed} is taken: choose another", typed=quoted(name))
    if not await tx.store.get(_INDEXED, _INDEX_VERSION):
        await index_names(tx.store)
    for player_id in await _players_named_like(tx, name) - {account.id}:
        other = await tx.get(ACCOUNTS, player_id)
        if other and skeletons_of(other.name) & skeletons_of(name):
            raise Reason.NAME_TAKEN(
                "the name {typed} looks like {taken}, which is taken: choose another",
                typed=quoted(name),
                taken=quoted(other.name),
            )
    await update_index(tx, account.id, old=account.name, new=name)
    account.name = name


async def unused_guest_name(tx: Transaction) -> str:
    while True:
        name = guest_name()
        if not (await tx.get(_NAMES, folded(name)) or await _players_named_like(tx, name)):
            return name


async def index_names(store: MatchmakerStore) -> None:
    """Add every stored name to the index of look-alikes, which older releases don't update."""
    async for accounts in store.scan(ACCOUNTS):
        await store.transact(_add_to_index, {each.id: each.name for each in accounts})
    await store.set_flag(_INDEXED, _INDEX_VERSION, keep_ms=_INDEX_TRUSTED_MS)


async def _players_named_like(tx: Transaction, name: str) -> set[str]:
    """Their ids. Check each: an older release renames and deletes without updating the index."""
    return {each for ids in (await _ids_by_skeleton(tx, name)).values() for each in ids}


async def update_index(tx: Transaction, player_id: str, *, old: str = "", new: str = "") -> None:
    if old:
        tx.remove(_NAMES, folded(old))
    if new:
        tx.put(_NAMES, folded(new), player_id)
    before, after = await _ids_by_skeleton(tx, old), await _ids_by_skeleton(tx, new)
    for skeleton, ids in (before | after).items():
        others = [each for each in ids if each != player_id]
        if skeleton in after:
            if player_id not in ids:
                tx.put(_SKELETONS, skeleton, [*others, player_id])
        elif others:
            tx.put(_SKELETONS, skeleton, others)
        else:
            tx.remove(_SKELETONS, skeleton)


async def _add_to_index(tx: Transaction, names: dict[str, str]) -> None:
    """`names` are by player id."""
    owners: dict[str, set[str]] = {}
    for player_id, name in names.items():
        for skeleton in skeletons_of(name):
            owners.setdefault(skeleton, set()).add(player_id)
    for skeleton, known in zip(owners, await tx.get_all(_SKELETONS, owners), strict=True):
        if not owners[skeleton].issubset(known or ()):
            tx.put(_SKELETONS, skeleton, sorted(owners[skeleton].union(known or ())))


async def _ids_by_skeleton(tx: Transaction, name: str) -> dict[str, list[str]]:
    skeletons = skeletons_of(name)
    found = await tx.get_all(_SKELETONS, skeletons)
    return {skeleton: ids or [] for skeleton, ids in zip(skeletons, found, strict=True)}
