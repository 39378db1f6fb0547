"""The index that finds the players whose names look like a given one."""

from importlib.metadata import version

from cardhall_matchmaker.players.names import skeletons_of
from cardhall_matchmaker.storage.hall import Shelf, Transaction

# Raise the number when `skeletons_of` changes, so that stored names are indexed again.
INDEX_VERSION = f"1 {version('confusable-homoglyphs')}"
INDEXED = Shelf("names-indexed", bool)  # by index version

# From a skeleton to players' ids. Names from before the index may share one.
_SKELETONS = Shelf("skeleton", list[str])


async def indexed_like(tx: Transaction, name: str) -> set[str]:
    """Players' ids. An older matchmaker may since have renamed or deleted any of them."""
    return {each for ids in (await _entries(tx, name)).values() for each in ids}


async def update_index(tx: Transaction, player_id: str, *, old: str = "", new: str = "") -> None:
    before, after = await _entries(tx, old), await _entries(tx, new)
    for skeleton, ids in (before | after).items():
        others = [each for each in ids if each != player_id]
        if skeleton in after:
            if player_id not in ids:
                tx.put(_SKELETONS, skeleton, [*others, player_id])
        elif others:
            tx.put(_SKELETONS, skeleton, others)
        else:
            tx.remove(_SKELETONS, skeleton)


async def add_to_index(tx: Transaction, names: dict[str, str]) -> None:
    """`names` are by player id."""
    owners: dict[str, set[str]] = {}
    for player_id, name in names.items():
        for skeleton in skeletons_of(name):
            owners.setdefault(skeleton, set()).add(player_id)
    await tx.look(*map(_SKELETONS.read, owners))
    for skeleton, ids in owners.items():
        if not ids.issubset(known := await tx.get(_SKELETONS, skeleton) or []):
            tx.put(_SKELETONS, skeleton, sorted(ids.union(known)))


async def _entries(tx: Transaction, name: str) -> dict[str, list[str]]:
    skeletons = skeletons_of(name)
    await tx.look(*map(_SKELETONS.read, skeletons))
    return {each: await tx.get(_SKELETONS, each) or [] for each in skeletons}
