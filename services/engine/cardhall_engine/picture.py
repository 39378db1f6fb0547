"""A table as its viewers see it. Every update that leaves the engine is made here."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from cardhall.v1 import cards_pb2, table_pb2
from cardhall.v1.table_pb2 import Update
from cardhall_engine.table.events import seen_by
from cardhall_engine.table.model import Chair, Setup, Status, Table
from cardhall_games.events import Event
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.registry import AnyGame
from cardhall_runtime.leases import now_ms
from cardhall_wire.games import options_to_wire, result_to_wire
from cardhall_wire.moves import move_to_wire, prompt_to_wire
from cardhall_wire.splicing import field
from cardhall_wire.views import area_field, event_to_wire, view_bytes

_VIEW, _PRIVATE_VIEW = Update.VIEW_FIELD_NUMBER, Update.PRIVATE_VIEW_FIELD_NUMBER
_PROMPT = Update.PROMPT_FIELD_NUMBER


class Lens(Struct, frozen=True):
    """Who is looking, and what they asked to be shown."""

    seat: Seat | None
    legal_moves: bool = False
    suggestion: bool = False


class News:
    """Some events, serialised as an update's for each viewer who may see them."""

    def __init__(self, events: Sequence[Event], names: tuple[str, ...]) -> None:
        self._events, self._names = events, names
        is_public = len(seen_by(None, events)) == len(events)
        self._for_all = self._serialise(events) if is_public else None

    def for_viewer(self, seat: Seat | None) -> bytes:
        if self._for_all is not None:
            return self._for_all
        return self._serialise(seen_by(seat, self._events))

    def _serialise(self, events: Sequence[Event]) -> bytes:
        return b"".join([_event_field(event, self._names) for event in events])


class Picture:
    """Builds what all viewers share once, and then each viewer's update from it."""

    def __init__(self, table: Table, events: Sequence[Event] = (), *, reset: bool = False) -> None:
        self._table = table
        self._game = table.game
        self._owing = table.owing
        self._news = News(events, table.names)
        shared = Update(sequence=table.sequence, cursor=table.cursor, asked=table.asked)
        if reset:
            shared.reset = True
        if table.deadline:
            shared.time_left_ms = max(0, table.deadline - now_ms())
        if table.has_ended:
            shared.result.CopyFrom(result_of(table))
        self._shared = shared.SerializeToString()
        self._shared += _table_field(table.setup, table.chairs, table.status)
        if table.state is not None:
            self._shared += field(_VIEW, view_bytes(self._game.view(table.state)))

    def serialised(self, lens: Lens) -> bytes:
        seat, state = lens.seat, self._table.state
        update = self._shared + self._news.for_viewer(seat)
        if seat is not None:
            update += _seat_field(seat)
            if state is not None:
                update += area_field(_PRIVATE_VIEW, self._game.private_view(state, seat))
            if seat in self._owing:
                update += field(_PROMPT, self._prompt(seat, lens))
        return update

    def update(self, lens: Lens) -> Update:
        return Update.FromString(self.serialised(lens))

    def _prompt(self, seat: Seat, lens: Lens) -> bytes:
        game, table = self._game, self._table
        parts = [
            cards_pb2.Prompt(id=table.prompt_id, step=table.step).SerializeToString(),
            _prompt_bytes(game, game.prompt(table.state, seat)),
        ]
        if lens.legal_moves:
            number = cards_pb2.Prompt.LEGAL_MOVES_FIELD_NUMBER
            parts += [_move_field(number, move) for move in game.moves(table.state, seat)]
        if lens.suggestion:
            number = cards_pb2.Prompt.SUGGESTION_FIELD_NUMBER
            parts.append(_move_field(number, game.suggested_move(table.state, seat)))
        return b"".join(parts)


def describe_table(table: Table) -> table_pb2.Table:
    return _describe(table.setup, table.chairs, table.status)


def result_of(table: Table) -> table_pb2.Result:
    if table.state is None:
        return table_pb2.Result()
    return result_to_wire(table.game.standings(table.state))


def _describe(setup: Setup, chairs: tuple[Chair, ...], status: Status) -> table_pb2.Table:
    settings = table_pb2.TableSettings(
        game=setup.game,
        players=len(chairs),
        options=options_to_wire(setup.options),
        turn_seconds=setup.turn_ms // 1000,
        bot_pause_ms=setup.bot_pause_ms,
        listed=setup.listed,
    )
    occupants = [
        table_pb2.Occupant(
            player_id=chair.player_id,
            name=chair.name,
            bot=chair.program or not chair.player_id,
            bot_level=chair.bot_level,
            seated=chair.seated,
            away=chair.away,
            left=bool(chair.leavings),
        )
        for chair in chairs
    ]
    message = table_pb2.Table(
        id=setup.id,
        settings=settings,
        rules_version=setup.rules_version,
        status=table_pb2.TableStatus.ValueType(status),
        occupants=occupants,
        commitment=setup.commitment,
        rated=setup.rated,
    )
    message.create_time.FromMilliseconds(setup.created_at)
    return message


@lru_cache(maxsize=2048)
def _table_field(setup: Setup, chairs: tuple[Chair, ...], status: Status) -> bytes:
    message = _describe(setup, chairs, status).SerializeToString(deterministic=True)
    return field(Update.TABLE_FIELD_NUMBER, message)


@lru_cache(maxsize=4096)
def _event_field(event: Event, names: tuple[str, ...]) -> bytes:
    return field(Update.EVENTS_FIELD_NUMBER, event_to_wire(event, names).SerializeToString())


@cache
def _seat_field(seat: Seat) -> bytes:
    return Update(seat=seat).SerializeToString()


@lru_cache(maxsize=4096)
def _prompt_bytes(game: AnyGame, prompt: Prompt) -> bytes:
    return prompt_to_wire(game, prompt).SerializeToString()


@lru_cache(maxsize=8192)
def _move_field(number: int, move: Move) -> bytes:
    return field(number, move_to_wire(move).SerializeToString())
