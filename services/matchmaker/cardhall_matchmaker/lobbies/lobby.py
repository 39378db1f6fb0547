"""What is stored about a lobby, and the rules for its seats."""

import msgspec

from cardhall.v1 import lobbies_pb2
from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.players.accounts import Sitter, bot_sitter
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.chores import Chore
from cardhall_matchmaker.storage.hall import Hall, Shelf, Transaction, hall_key
from cardhall_matchmaker.storage.listings import Listing
from cardhall_matchmaker.storage.news import announce
from cardhall_matchmaker.storage.retries import RETRY_MS, Marked
from cardhall_runtime.errors import AnyCall

FREE = Sitter()

_MOST_REMOVED = 100
# Longer than a match, so that whoever asks again is led to the rematch, or to the one after it.
_KEEP_REMATCH_MS = 24 * 60 * 60 * 1000


class Lobby(Marked):
    code: str
    origin: bytes  # the mark of what opened it, which tells a retry from a clash of codes
    table_id: str
    host_id: str
    encoded_settings: bytes
    seats: list[Sitter]
    opened_ms: int
    expires_ms: int = 0
    start_when_full: bool = False
    invited: list[str] = msgspec.field(default_factory=list)  # a rematch's players, by seat
    removed: list[str] = msgspec.field(default_factory=list)
    started: bool = False
    closed: bool = False
    rematch_of: str = ""  # the table that it follows

    @property
    def settings(self) -> TableSettings:
        return TableSettings.FromString(self.encoded_settings)

    @property
    def is_open(self) -> bool:
        return not (self.closed or self.started)

    @property
    def is_public(self) -> bool:
        return self.is_open and self.settings.listed and bool(self.free_seats) and not self.invited

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, sitter in enumerate(self.seats) if sitter == FREE]

    def has(self, player_id: str) -> bool:
        return any(sitter.player_id == player_id for sitter in self.seats)

    def awaits(self, player_id: str) -> bool:
        is_welcome = player_id in self.invited and player_id not in self.removed
        return self.is_open and is_welcome and not self.has(player_id)

    def message(self) -> lobbies_pb2.Lobby:
        return lobbies_pb2.Lobby(
            code=self.code,
            settings=self.settings,
            occupants=[sitter.occupant for sitter in self.seats],
            host_id=self.host_id,
            start_when_full=self.start_when_full,
            rematch_of=self.rematch_of,
        )

    def require_member(self, player_id: str) -> None:
        self._require_welcome(player_id)
        if not self.has(player_id):
            raise Reason.NOT_IN_LOBBY("you have no seat in this lobby: join it first")

    def require_host(self, player_id: str) -> None:
        if player_id != self.host_id:
            raise Reason.NOT_HOST("only the host may do that: ask them")

    def require_open(self) -> None:
        self._require_not_closed()
        if self.started:
            raise Reason.LOBBY_STARTED("the match has already begun")

    def admit(self, player: Sitter) -> None:
        self._require_welcome(player.player_id)
        if self.has(player.player_id):
            return
        if self.invited and player.player_id not in self.invited:
            raise Reason.NOT_INVITED("this rematch is for those who played the match")
        if self.invited and self.started:
            raise Reason.TABLE_FULL("the rematch began without you: ask again once it has ended")
        if not (free := self.free_seats):
            raise Reason.TABLE_FULL("the table is full: join another, or host your own")
        old_seats = [s for s in free if self.invited[s : s + 1] == [player.player_id]]
        self.seats[(old_seats or free)[0]] = player

    def add_bots(self, level: str, count: int) -> None:
        free = self.free_seats
        if count < 0:
            raise AnyCall.BAD_REQUEST("count can't be negative: use 0 to fill every free seat")
        if count and not free:
            raise Reason.TABLE_FULL("every seat is filled: free one first")
        if count > len(free):
            raise Reason.TABLE_FULL(f"only {len(free)} of the seats are free: add fewer bots")
        for seat in free[: count or None]:
            self.seats[seat] = bot_sitter(level)

    def clear(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise AnyCall.BAD_REQUEST(f"there is no seat {seat}: use 0 to {len(self.seats) - 1}")
        if (player_id := self.seats[seat].player_id) == self.host_id:
            raise AnyCall.BAD_REQUEST("that is your own seat: leave the lobby to close it")
        if player_id:
            self.removed = [*self.removed, player_id][-_MOST_REMOVED:]
        self.seats[seat] = FREE

    def leave(self, player_id: str) -> None:
        if self.closed or not self.has(player_id):
            return
        self.require_open()
        self.closed = player_id == self.host_id
        self.seats = [FREE if each.player_id == player_id else each for each in self.seats]

    def start(self) -> None:
        self._require_not_closed()
        if free := len(self.free_seats):
            raise Reason.SEATS_FREE(f"{free} of the seats are free: wait for players, or add bots")
        self.started = True

    def change_settings(self, settings: TableSettings) -> None:
        """A smaller table sheds free seats first, then bots, and never a player."""
        seats = self.seats + [FREE] * (settings.players - len(self.seats))
        while len(seats) > settings.players:
            spare = [seat for seat, sitter in enumerate(seats) if not sitter.player_id]
            if not spare:
                raise Reason.TABLE_FULL(
                    f"{len(seats)} players are here, too many for {settings.players} seats: "
                    "remove some first"
                )
            del seats[max(spare, key=lambda seat: (seats[seat] == FREE, seat))]
        self.seats = seats
        self.encoded_settings = settings.SerializeToString()

    def _require_not_closed(self) -> None:
        if self.closed and self.invited:
            raise Reason.LOBBY_CLOSED("the rematch's host has left: ask for it again to host it")
        if self.closed:
            raise Reason.LOBBY_CLOSED("the host has left, so this lobby is closed")

    def _require_welcome(self, player_id: str) -> None:
        self._require_not_closed()
        if player_id in self.removed:
            raise Reason.REMOVED_BY_HOST("the host has removed you from this lobby")


LOBBIES = Shelf("lobby", Lobby)
PUBLIC_LOBBIES = Listing("public-lobbies")


def hosted_by(player_id: str) -> Listing:
    return Listing("lobbies", player_id)


def rematches_for(player_id: str) -> Listing:
    return Listing("rematches", player_id)


def save_open(tx: Transaction, lobby: Lobby, *, life_ms: int) -> None:
    lobby.expires_ms = tx.now + life_ms
    tx.put(LOBBIES, lobby.code, lobby)
    _note_members(tx, lobby)
    hosted_by(lobby.host_id).add(tx, lobby.opened_ms, lobby.code)
    if lobby.is_public:
        PUBLIC_LOBBIES.add(tx, lobby.opened_ms, lobby.code)
    else:
        PUBLIC_LOBBIES.remove(tx, lobby.opened_ms, lobby.code)
    for listing in _invitations(lobby):
        listing.add(tx, lobby.opened_ms, lobby.code)
        announce(tx, listing.key)
    Chore.EXPIRE_LOBBY.schedule(tx, lobby.code, after_ms=life_ms)
    announce(tx, LOBBIES.key(lobby.code))


def save_ended(tx: Transaction, lobby: Lobby) -> None:
    """Keep a started or closed lobby for a while, so that its members can learn which."""
    all_came = lobby.started and lobby.invited == [each.player_id for each in lobby.seats]
    tx.put(LOBBIES, lobby.code, lobby, keep_ms=_KEEP_REMATCH_MS if all_came else RETRY_MS)
    _unlist(tx, lobby)
    if lobby.closed:  # a start is announced once its table is made
        announce(tx, LOBBIES.key(lobby.code))


async def close_hosted(tx: Transaction, player_id: str) -> None:
    await tx.look(hosted_by(player_id).size)  # so that one opened meanwhile is not missed
    for code in await hosted_by(player_id).ids(tx.hall):
        if (lobby := await tx.get(LOBBIES, code)) and lobby.is_open:
            lobby.closed = True
            save_ended(tx, lobby)


async def leave_joined(tx: Transaction, player_id: str) -> None:
    """Free a player's seat in each open lobby that someone else hosts."""
    key = _joined_key(player_id)
    await tx.look(("ZCARD", key))  # so that one joined meanwhile is not missed
    [codes] = await tx.hall.run(("ZRANGE", key, 0, -1))
    for code in codes:
        lobby = await tx.get(LOBBIES, code.decode())
        if lobby and lobby.is_open and lobby.has(player_id) and lobby.host_id != player_id:
            lobby.leave(player_id)
            save_open(tx, lobby, life_ms=max(lobby.expires_ms - tx.now, 1))
    tx.write("DEL", key)


async def expire_lobby(hall: Hall, code: str) -> None:
    async def expire(tx: Transaction) -> None:
        lobby = await tx.get(LOBBIES, code)
        if not (lobby and lobby.is_open):
            Chore.EXPIRE_LOBBY.cancel(tx, code)
        elif lobby.expires_ms > tx.now:
            Chore.EXPIRE_LOBBY.schedule(tx, code, after_ms=lobby.expires_ms - tx.now)
        else:
            tx.remove(LOBBIES, code)
            _unlist(tx, lobby)
            announce(tx, LOBBIES.key(code))

    await hall.transact(expire)


def _invitations(lobby: Lobby) -> list[Listing]:
    return [rematches_for(each) for each in lobby.invited if each and lobby.rematch_of]


def _joined_key(player_id: str) -> str:
    """The lobbies that a player has joined, and may since have left, by when each expires."""
    return hall_key("joined", player_id)


def _note_members(tx: Transaction, lobby: Lobby) -> None:
    for player_id in {each.player_id for each in lobby.seats} - {"", lobby.host_id}:
        key = _joined_key(player_id)
        tx.write("ZREMRANGEBYSCORE", key, 0, tx.now)
        tx.write("ZADD", key, lobby.expires_ms, lobby.code)
        for condition in ("NX", "GT"):  # the key lasts as long as the last of its lobbies
            tx.write("PEXPIREAT", key, str(lobby.expires_ms), condition)


def _unlist(tx: Transaction, lobby: Lobby) -> None:
    for listing in _invitations(lobby):
        listing.remove(tx, lobby.opened_ms, lobby.code)
        announce(tx, listing.key)
    for listing in (PUBLIC_LOBBIES, hosted_by(lobby.host_id)):
        listing.remove(tx, lobby.opened_ms, lobby.code)
    Chore.EXPIRE_LOBBY.cancel(tx, lobby.code)
