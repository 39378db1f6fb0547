"""What is stored of a table."""

from enum import IntEnum
from typing import Any

from msgspec import Struct, field

from cardhall.v1 import table_pb2
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_games.options import OptionValue
from cardhall_games.registry import AnyGame, rules_of

DEFAULT_BOT = "medium"
DESERTED_RATED_MS = 10 * 60 * 1000
SLOW_TURN_MS = 60 * 60 * 1000


class Status(IntEnum):
    WAITING = table_pb2.TABLE_STATUS_WAITING
    PLAYING = table_pb2.TABLE_STATUS_PLAYING
    FINISHED = table_pb2.TABLE_STATUS_FINISHED
    ABANDONED = table_pb2.TABLE_STATUS_ABANDONED
    STOPPED = table_pb2.TABLE_STATUS_STOPPED


class MovedBy(IntEnum):
    """Who made a move."""

    PLAYER = 0
    BOT = 1
    STAND_IN = 2
    TIMEOUT = 3


class Setup(Struct, frozen=True, kw_only=True):
    """What never changes. All times here and below are milliseconds, by the Unix clock."""

    id: str
    game: str
    rules_version: int
    options: dict[str, OptionValue]
    secret: bytes
    commitment: str
    rated: bool
    listed: bool
    created_at: int
    seat_ms: int  # 0 where the table waits for its one player
    turn_ms: int  # 0 for no clock
    bot_pause_ms: int
    abandon_ms: int
    excluded: tuple[str, ...] = ()  # players whom the host removed, who may not watch
    hostless: bool = False  # its players are strangers
    tournament_code: str = ""

    @property
    def is_friendly(self) -> bool:
        """It has a host, may be paused, and waits when everyone is away."""
        return not (self.rated or self.hostless)

    @property
    def deserted_ms(self) -> int | None:
        """How long it lasts once bots hold every player's seat; None for as long as they play.

        They play slowly there, which must not put off a rated loss, or a tournament's next round.
        """
        if self.tournament_code:
            return 2 * self.seat_ms
        return DESERTED_RATED_MS if self.rated else None

    @property
    def is_slow(self) -> bool:
        return self.turn_ms >= SLOW_TURN_MS

    def __hash__(self) -> int:
        return hash(self.commitment)


class SeatState(Struct, frozen=True, cache_hash=True, kw_only=True, omit_defaults=True):
    name: str
    player_id: str = ""
    bot_level: str = ""  # for one of the server's bots
    program: bool = False  # the player has declared itself a program
    seated: bool = False  # the seat was taken before the deal
    randomness: str = ""
    away: bool = False  # a bot holds the seat
    times_left: int = field(default=0, name="leavings")
    timeouts: int = 0  # in a row
    chats: int = 0
    chat_refilled_at: int = field(default=0, name="chat_rested_at")  # when a full burst is allowed
    revocations: int = 0  # how often tokens of the player's have been revoked
    absent: bool = False  # away from a friendly table, neither by choice nor for good
    controls: int = 0  # pauses, take-backs and changes made as host
    took_over_from: str = ""  # for a late-comer: the name of the bot that had the seat
    joined_at: int = 0  # for a late-comer: the entry of the log that seated them

    @property
    def is_played_by_bot(self) -> bool:
        return self.away or not self.player_id


class Latecomer(Struct, frozen=True, array_like=True):
    player_id: str
    name: str
    program: bool


class Hosting(Struct, frozen=True, cache_hash=True, kw_only=True, omit_defaults=True):
    """The state of a table among friends, apart from its seats."""

    host: Seat | None = None  # read it through `Table.host`
    no_hints: bool = False
    watch_by_code: bool = False
    paused: bool = False
    left_ms: int = 0  # while paused: what the clock will start again with
    unattended: bool = False  # every player is away, and some are absent
    latecomers: tuple[Latecomer, ...] = ()  # who wait for the host's answer
    askers: tuple[str, ...] = ()  # a player's id for each time that one asked to join


def host_of(setup: Setup, seats: tuple[SeatState, ...], hosting: Hosting) -> Seat | None:
    """Where none was named, as at a table that the first release stored, a player is chosen."""
    if not setup.is_friendly:
        return None
    if hosting.host is not None:
        return hosting.host
    players = [seat for seat, occupant in enumerate(seats) if occupant.player_id]
    return min(players, key=lambda seat: (seats[seat].away, seats[seat].program), default=None)


class TakeBack(Struct, frozen=True, array_like=True):
    moves_kept: int
    moves: tuple[str, ...]  # those undone, as a record writes them


class RecordedMove(Struct, frozen=True, array_like=True):
    seat: Seat
    move: str
    by: MovedBy


class LogEntry(Struct, frozen=True, array_like=True):
    """One line of a table's log. It gives every viewer one update."""

    tag: str
    events: tuple[Event, ...]
    moves: tuple[RecordedMove, ...]  # the answers to one step
    shuffles: tuple[tuple[int, int, str], ...]  # deal, number, cards
    elapsed_ms: int | None = None  # since the table was made; None in format 1


class Table(Struct, kw_only=True, omit_defaults=True):
    """Treat it as frozen: only a `TableTransaction` changes one, and only its own copy."""

    setup: Setup
    seats: tuple[SeatState, ...] = field(name="chairs")
    status: Status
    # Each of the next three counts has a random tag, since Redis counts the same numbers again
    # after a restore or a failover.
    revision: int = 0  # counts commits; never shown, as it counts sealed answers too
    tag: str = ""
    sequence: int = 0  # counts entries of the log
    entry_tag: str = ""
    step: int = 0  # counts prompts
    step_tag: str = ""
    deal_began: int = 1  # the entry that began this deal
    seed: bytes = b""
    state: Any = None  # the game's own
    asked: tuple[Seat, ...] = ()  # seats stay here after a sealed answer, so as not to reveal it
    held: tuple[RecordedMove, ...] = ()  # sealed answers that wait for the rest
    deadline: int = 0  # for taking a seat, or for the move; 0 for none
    bots_due_at: int = 0  # 0 when no bot owes a move
    asked_at: int = 0  # when the wait for a seat or a move began
    abandon_at: int = 0
    ended_at: int = 0
    hosting: Hosting = Hosting()
    take_backs: tuple[TakeBack, ...] = ()

    @property
    def game(self) -> AnyGame:
        return rules_of(self.setup.game, self.setup.rules_version)

    @property
    def version(self) -> str:
        return f"{self.revision}-{self.tag}"

    @property
    def cursor(self) -> str:
        return f"{self.sequence}-{self.entry_tag}"

    @property
    def prompt_id(self) -> str:
        return f"{self.step}-{self.step_tag}"

    @property
    def has_ended(self) -> bool:
        return self.status > Status.PLAYING

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([occupant.name for occupant in self.seats])

    def names_at(self, sequence: int) -> tuple[str, ...]:
        """The names as they were at that entry of the log."""
        return tuple(
            [each.took_over_from if each.joined_at > sequence else each.name for each in self.seats]
        )

    @property
    def host(self) -> Seat | None:
        return host_of(self.setup, self.seats, self.hosting)

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that may answer now."""
        if self.hosting.paused:
            return ()
        if not self.held:
            return self.asked
        answered = {played.seat for played in self.held}
        return tuple([seat for seat in self.asked if seat not in answered])

    @property
    def bots_awaited(self) -> list[Seat]:
        if self.hosting.unattended:
            return [seat for seat in self.awaited if not self.seats[seat].absent]
        return [seat for seat in self.awaited if self.seats[seat].is_played_by_bot]

    @property
    def players_awaited(self) -> list[Seat]:
        return [seat for seat in self.awaited if not self.seats[seat].is_played_by_bot]

    @property
    def player_ids(self) -> list[str]:
        return [occupant.player_id for occupant in self.seats if occupant.player_id]

    @property
    def players_present(self) -> list[str]:
        return [
            occupant.player_id
            for occupant in self.seats
            if occupant.player_id and not occupant.away
        ]

    @property
    def is_deserted(self) -> bool:
        """It has players, and a bot holds the seat of every one."""
        for seat in self.seats:
            if seat.player_id and not seat.away:
                return False
        return bool(self.player_ids)

    def seat_of(self, player_id: str) -> Seat | None:
        for seat, occupant in enumerate(self.seats):
            if occupant.player_id == player_id:
                return seat
        return None
