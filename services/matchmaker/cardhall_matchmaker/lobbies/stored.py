"""How lobbies are stored, indexed and expired."""

from cardhall_matchmaker.lobbies.lobby import Lobby
from cardhall_matchmaker.matches.stored import MATCHES
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.storage.indexes import SortedIndex
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.retries import RETRY_MS
from cardhall_matchmaker.storage.store import Collection, Transaction, matchmaker_key

# After a rematch has ended, so that a player who names an earlier match still finds the others.
_KEEP_REMATCH_MS = 24 * 60 * 60 * 1000
_MOST_LISTED = 100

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


def save_started(tx: Transaction, lobby: Lobby, *, check_ms: int) -> None:
    """Keep it until its match has ended. Its watchers are notified when its table exists."""
    tx.put(LOBBIES, lobby.code, lobby)
    _unlist(tx, lobby)
    Job.EXPIRE_LOBBY.schedule(tx, lobby.code, after_ms=check_ms)


def save_closed(tx: Transaction, lobby: Lobby) -> None:
    """Keep it for a while, so that its members learn how it ended."""
    tx.put(LOBBIES, lobby.code, lobby, keep_ms=RETRY_MS)
    _unlist(tx, lobby)
    notify_watchers(tx, LOBBIES.key(lobby.code))


async def open_lobbies_of(tx: Transaction, player_id: str) -> list[Lobby]:
    """The open lobbies in which a player has a seat, newest first."""
    [joined] = await tx.store.run(("ZRANGE", _joined_key(player_id), -_MOST_LISTED, -1))
    codes = {*await hosted_by(player_id).ids(tx.store), *(code.decode() for code in joined)}
    found = await tx.get_all(LOBBIES, codes)
    lobbies = [each for each in found if each and each.is_open and each.has(player_id)]
    return sorted(lobbies, key=lambda lobby: -lobby.opened_ms)[:_MOST_LISTED]


async def rename_in_lobbies(tx: Transaction, player: Participant) -> None:
    for lobby in await open_lobbies_of(tx, player.player_id):
        lobby.rename(player)
        _save_without_renewing(tx, lobby)


async def close_hosted(tx: Transaction, player_id: str) -> None:
    await tx.read(hosted_by(player_id).size)  # the commit fails if one opens meanwhile
    for code in await hosted_by(player_id).ids(tx.store):
        if (lobby := await tx.get(LOBBIES, code)) and lobby.is_open:
            lobby.closed = True
            save_closed(tx, lobby)


async def leave_joined(tx: Transaction, player_id: str) -> None:
    """Free a player's seat in each open lobby that someone else hosts."""
    key = _joined_key(player_id)
    await tx.read(("ZCARD", key))  # the commit fails if they join one meanwhile
    [codes] = await tx.store.run(("ZRANGE", key, 0, -1))
    for code in codes:
        lobby = await tx.get(LOBBIES, code.decode())
        if lobby and lobby.is_open and lobby.has(player_id) and lobby.host_id != player_id:
            lobby.leave(player_id)
            _save_without_renewing(tx, lobby)
    tx.write("DEL", key)


async def expire_lobby(tx: Transaction, code: str, check_ms: int) -> None:
    lobby = await tx.get(LOBBIES, code)
    if not lobby or lobby.closed:
        Job.EXPIRE_LOBBY.cancel(tx, code)
    elif lobby.started:
        await _expire_with_match(tx, lobby, check_ms)
    elif lobby.expires_ms > tx.now:
        Job.EXPIRE_LOBBY.schedule(tx, code, after_ms=lobby.expires_ms - tx.now)
    else:
        tx.remove(LOBBIES, code)
        _unlist(tx, lobby)
        notify_watchers(tx, LOBBIES.key(code))


async def _expire_with_match(tx: Transaction, lobby: Lobby, check_ms: int) -> None:
    if (match := await tx.get(MATCHES, lobby.table_id)) and not match.has_ended:
        Job.EXPIRE_LOBBY.schedule(tx, lobby.code, after_ms=check_ms)
    else:
        all_joined = lobby.invited == [each.player_id for each in lobby.seats]
        tx.write("PEXPIRE", LOBBIES.key(lobby.code), _KEEP_REMATCH_MS if all_joined else RETRY_MS)
        Job.EXPIRE_LOBBY.cancel(tx, lobby.code)


def _save_without_renewing(tx: Transaction, lobby: Lobby) -> None:
    save_open(tx, lobby, life_ms=max(lobby.expires_ms - tx.now, 1))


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
