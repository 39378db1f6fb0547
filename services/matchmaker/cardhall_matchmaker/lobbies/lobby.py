"""A lobby, and the rules for its seats."""

import msgspec

from cardhall.v1 import lobbies_pb2
from cardhall.v1.matches_pb2 import Series
from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.players.accounts import Participant, bot_participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.retries import Deduplicated
from cardhall_runtime.errors import AnyCall

FREE = Participant()

_MOST_REMOVED = 100


class Lobby(Deduplicated):
    code: str
    origin: bytes  # the hash that its code came from: it tells a retry from a code collision
    table_id: str
    host_id: str
    encoded_settings: bytes
    seats: list[Participant]
    opened_ms: int
    expires_ms: int = 0
    start_when_full: bool = False
    invited: list[str] = msgspec.field(default_factory=list)  # a rematch's players, by seat
    removed: list[str] = msgspec.field(default_factory=list)
    started: bool = False
    closed: bool = False
    rematch_of: str = ""  # the id of the table that is being played again
    encoded_series: bytes = b""  # the running score before this rematch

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
        return [seat for seat, each in enumerate(self.seats) if each == FREE]

    def has(self, player_id: str) -> bool:
        return any(participant.player_id == player_id for participant in self.seats)

    def is_waiting_for(self, player_id: str) -> bool:
        is_invited = player_id in self.invited and player_id not in self.removed
        return self.is_open and is_invited and bool(self.free_seats) and not self.has(player_id)

    def to_message(self) -> lobbies_pb2.Lobby:
        return lobbies_pb2.Lobby(
            code=self.code,
            settings=self.settings,
            occupants=[participant.occupant for participant in self.seats],
            host_id=self.host_id,
            start_when_full=self.start_when_full,
            rematch_of=self.rematch_of,
            series=Series.FromString(self.encoded_series) if self.encoded_series else None,
        )

    def require_member(self, player_id: str) -> None:
        self.require_not_removed(player_id)
        if not self.has(player_id):
            raise Reason.NOT_IN_LOBBY("you have no seat in this lobby: join it first")

    def require_not_removed(self, player_id: str) -> None:
        self._require_not_closed()
        if player_id in self.removed:
            raise Reason.REMOVED_BY_HOST("the host has removed you from this lobby")

    def require_host(self, player_id: str) -> None:
        if player_id != self.host_id:
            raise Reason.NOT_HOST("only the host may do that: ask them")

    def require_open(self) -> None:
        self._require_not_closed()
        if self.started:
            raise Reason.LOBBY_STARTED("the match has already begun")

    def seat_player(self, player: Participant) -> None:
        self.require_not_removed(player.player_id)
        if self.has(player.player_id):
            return
        if self.invited and self.start_when_full and player.player_id not in self.invited:
            raise Reason.NOT_INVITED("this rematch is for those who played the match")
        if self.invited and self.started:
            raise Reason.TABLE_FULL(
                "the rematch began without you: ask again once it has ended, or join with the "
                "code {code} to ask for a bot's seat",
                code=self.code,
            )
        if not (free := self.free_seats):
            raise Reason.TABLE_FULL("the table is full: join another, or host your own")
        # In a rematch, players get their old seats, and a newcomer takes one of those last.
        awaited = {seat: id_ for seat, id_ in enumerate(self.invited) if self.is_waiting_for(id_)}
        free.sort(key=lambda seat: (awaited.get(seat) != player.player_id, seat in awaited))
        self.seats[free[0]] = player

    def rename(self, player: Participant) -> None:
        self.seats = [player if each.player_id == player.player_id else each for each in self.seats]

    def add_bots(self, level: str, count: int) -> None:
        free = self.free_seats
        if count < 0:
            raise AnyCall.BAD_REQUEST("count can't be negative: use 0 to fill every free seat")
        if count and not free:
            raise Reason.TABLE_FULL("every seat is filled: free one first")
        if count > len(free):
            raise Reason.TABLE_FULL(
                "only {count} of the seats are free: add fewer bots", count=len(free)
            )
        for seat in free[: count or None]:
            self.seats[seat] = bot_participant(level)

    def clear(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise AnyCall.BAD_REQUEST(
                "there is no seat {seat}: use 0 to {last}", seat=seat, last=len(self.seats) - 1
            )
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
            raise Reason.SEATS_FREE(
                "{count} of the seats are free: wait for players, or add bots", count=free
            )
        self.started = True

    def change_settings(self, settings: TableSettings) -> None:
        """A smaller table drops free seats first, then bots, and never a player."""
        seats = self.seats + [FREE] * (settings.players - len(self.seats))
        while len(seats) > settings.players:
            spare = [seat for seat, each in enumerate(seats) if not each.player_id]
            if not spare:
                raise Reason.TABLE_FULL(
                    "{count} players are here, too many for {seats} seats: remove some first",
                    count=len(seats),
                    seats=settings.players,
                )
            del seats[max(spare, key=lambda seat: (seats[seat] == FREE, seat))]
        self.seats = seats
        self.encoded_settings = settings.SerializeToString()

    def _require_not_closed(self) -> None:
        if self.closed and self.invited:
            raise Reason.LOBBY_CLOSED("the rematch's host has left: ask for it again to host it")
        if self.closed:
            raise Reason.LOBBY_CLOSED("the host has left, so this lobby is closed")
