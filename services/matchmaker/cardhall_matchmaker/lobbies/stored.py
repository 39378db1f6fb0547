"""How lobbies are stored, indexed and expired."""

from cardhall_matchmaker.lobbies.lobby import Lobby
from cardhall_matchmaker.storage.indexes import SortedIndex
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.retries import RETRY_MS
from cardhall_matchmaker.storage.store import Collection, Transaction, matchmaker_key

# Longer than any match, so that a player who asks late still finds the rematch.
_KEEP_REMATCH_MS = 24 * 60 * 60 * 1000

LOBBIES = Collection("lobby", Lobby)
PUBLIC_LOBBIES = SortedIndex("public-lobbies")


def hosted_by(player_id: str) -> SortedIndex:
    return SortedIndex("lobbies", player_id)


def rematches_for(player_id: str) -> SortedIndex:
    return SortedIndex("rematches", player_id)


def save_open(tx: Transaction, lobby: Lobby, *, life_ms: int) -> None:
    lobby.expires_ms = tx.now + life_ms
    tx.put(LOBBIES, lobby.code, lobby)
    _index_members(tx, lobby)
    hosted_by(lobby.host_id).add(tx, lobby.opened_ms, lobby.code)
    if lobby.is_public:
        PUBLIC_LOBBIES.add(tx, lobby.opened_ms, lobby.code)
    else:
        PUBLIC_LOBBIES.remove(tx, lobby.opened_ms, lobby.code)
    for index in _invitations(lobby):
        index.add(tx, lobby.opened_ms, lobby.code)
        notify_watchers(tx, index.key)
    Job.EXPIRE_LOBBY.schedule(tx, lobby.code, after_ms=life_ms)
    notify_watchers(tx, LOBBIES.key(lobby.code))


def save_ended(tx: Transaction, lobby: Lobby) -> None:
    """Keep a started or closed lobby for a while, so that its members learn how it ended."""
    all_joined = lobby.started and lobby.invited == [each.player_id for each in lobby.seats]
    tx.put(LOBBIES, lobby.code, lobby, keep_ms=_KEEP_REMATCH_MS if all_joined else RETRY_MS)
    _unlist(tx, lobby)
    if lobby.closed:  # watchers of a started lobby are notified when its table exists
        notify_watchers(tx, LOBBIES.key(lobby.code))


async def close_hosted(tx: Transaction, player_id: str) -> None:
    await tx.read(hosted_by(player_id).size)  # the commit fails if one opens meanwhile
    for code in await hosted_by(player_id).ids(tx.store):
        if (lobby := await tx.get(LOBBIES, code)) and lobby.is_open:
            lobby.closed = True
            save_ended(tx, lobby)


async def leave_joined(tx: Transaction, player_id: str) -> None:
    """Free a player's seat in each open lobby that someone else hosts."""
    key = _joined_key(player_id)
    await tx.read(("ZCARD", key))  # the commit fails if they join one meanwhile
    [codes] = await tx.store.run(("ZRANGE", key, 0, -1))
    for code in codes:
        lobby = await tx.get(LOBBIES, code.decode())
        if lobby and lobby.is_open and lobby.has(player_id) and lobby.host_id != player_id:
            lobby.leave(player_id)
            save_open(tx, lobby, life_ms=max(lobby.expires_ms - tx.now, 1))
    tx.write("DEL", key)


async def expire_lobby(tx: Transaction, code: str) -> None:
    lobby = await tx.get(LOBBIES, code)
    if not (lobby and lobby.is_open):
        Job.EXPIRE_LOBBY.cancel(tx, code)
    elif lobby.expires_ms > tx.now:
        Job.EXPIRE_LOBBY.schedule(tx, code, after_ms=lobby.expires_ms - tx.now)
    else:
        tx.remove(LOBBIES, code)
        _unlist(tx, lobby)
        notify_watchers(tx, LOBBIES.key(code))


def _invitations(lobby: Lobby) -> list[SortedIndex]:
    return [rematches_for(each) for each in lobby.invited if each and lobby.rematch_of]


def _joined_key(player_id: str) -> str:
    """A sorted set of the lobbies that a player has joined, scored by when each expires."""
    return matchmaker_key("joined", player_id)


def _index_members(tx: Transaction, lobby: Lobby) -> None:
    for player_id in {each.player_id for each in lobby.seats} - {"", lobby.host_id}:
        key = _joined_key(player_id)
        tx.write("ZREMRANGEBYSCORE", key, 0, tx.now)
        tx.write("ZADD", key, lobby.expires_ms, lobby.code)
        for condition in ("NX", "GT"):  # the key lasts as long as the last of its lobbies
            tx.write("PEXPIREAT", key, lobby.expires_ms, condition)


def _unlist(tx: Transaction, lobby: Lobby) -> None:
    for index in _invitations(lobby):
        index.remove(tx, lobby.opened_ms, lobby.code)
        notify_watchers(tx, index.key)
    for index in (PUBLIC_LOBBIES, hosted_by(lobby.host_id)):
        index.remove(tx, lobby.opened_ms, lobby.code)
    Job.EXPIRE_LOBBY.cancel(tx, lobby.code)
