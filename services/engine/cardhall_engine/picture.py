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
from cardhall_wire.events import event_to_wire
from cardhall_wire.games import options_to_wire, result_to_wire
from cardhall_wire.moves import move_to_wire
from cardhall_wire.presentation import PLAIN, Presentation
from cardhall_wire.prompts import prompt_to_wire, prompt_with_picking
from cardhall_wire.splicing import field
from cardhall_wire.views import area_field, hand_order_to_wire, view_bytes

_VIEW, _PRIVATE_VIEW = Update.VIEW_FIELD_NUMBER, Update.PRIVATE_VIEW_FIELD_NUMBER
_PROMPT, _HAND_ORDERS = Update.PROMPT_FIELD_NUMBER, Update.HAND_ORDERS_FIELD_NUMBER


class Lens(Struct, frozen=True):
    """Who is looking, and what they asked to be shown."""

    seat: Seat | None
    legal_moves: bool = False
    suggestion: bool = False
    presentation: Presentation = PLAIN


class News:
    """Some events, serialised as an update's for each viewer who may see them."""

    def __init__(self, events: Sequence[Event], table: Table) -> None:
        self._events, self._game, self._names = events, table.game, table.names
        self._is_public = len(seen_by(None, events)) == len(events)
        self._plain_for_all: bytes | None = None

    def for_viewer(self, lens: Lens) -> bytes:
        if not (self._is_public and lens.presentation == PLAIN):
            return self._serialise(seen_by(lens.seat, self._events), lens.presentation, lens.seat)
        if self._plain_for_all is None:
            self._plain_for_all = self._serialise(self._events, PLAIN, None)
        return self._plain_for_all

    def _serialise(self, events: Sequence[Event], how: Presentation, seat: Seat | None) -> bytes:
        fields = []
        for event in events:
            # The end of a deal holds a game's state, which may be unfit for a cache's key.
            serialise = _event_field if event.end_state is None else _event_field.__wrapped__
            fields.append(serialise(event, self._names, how, seat, self._game))
        return b"".join(fields)


class Picture:
    """Builds what all viewers share once, and then each viewer's update from it."""

    def __init__(self, table: Table, events: Sequence[Event] = (), *, reset: bool = False) -> None:
        self._table = table
        self._game = table.game
        self._owing = table.owing
        self._news = News(events, table)
        shared = Update(sequence=table.sequence, cursor=table.cursor, asked=table.asked)
        if reset:
            shared.reset = True
        if table.deadline:
            shared.time_left_ms = max(0, table.deadline - now_ms())
        if table.has_ended:
            shared.result.CopyFrom(result_of(table))
        self._shared = shared.SerializeToString()
        self._shared += _table_field(table.setup, table.chairs, table.status)
        self._view = None if table.state is None else self._game.view(table.state)
        self._view_fields: dict[Presentation, bytes] = {}

    def serialised(self, lens: Lens) -> bytes:
        game, state, seat, how = self._game, self._table.state, lens.seat, lens.presentation
        update = self._shared + self._view_field(how) + self._news.for_viewer(lens)
        if seat is None:
            return update
        update += _seat_field(seat)
        if state is not None:
            update += area_field(_PRIVATE_VIEW, game.private_view(state, seat), seat, how, game.id)
            for order in game.hand_orders(state, seat) if how.picking else ():
                update += field(_HAND_ORDERS, hand_order_to_wire(order, how).SerializeToString())
        if seat in self._owing:
            update += field(_PROMPT, self._prompt(seat, lens))
        return update

    def _view_field(self, how: Presentation) -> bytes:
        if self._view and how not in self._view_fields:
            self._view_fields[how] = field(_VIEW, view_bytes(self._view, how, self._game.id))
        return self._view_fields.get(how, b"")

    def update(self, lens: Lens) -> Update:
        return Update.FromString(self.serialised(lens))

    def _prompt(self, seat: Seat, lens: Lens) -> bytes:
        game, table, how = self._game, self._table, lens.presentation
        parts = [cards_pb2.Prompt(id=table.prompt_id, step=table.step).SerializeToString()]
        if how.picking:
            parts.append(prompt_with_picking(game, table.state, seat, how).SerializeToString())
        else:
            parts.append(_prompt_bytes(game, game.prompt(table.state, seat), how))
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
def _event_field(
    event: Event, names: tuple[str, ...], how: Presentation, seat: Seat | None, game: AnyGame
) -> bytes:
    message = event_to_wire(event, names, how, seat, game)
    return field(Update.EVENTS_FIELD_NUMBER, message.SerializeToString())


@cache
def _seat_field(seat: Seat) -> bytes:
    return Update(seat=seat).SerializeToString()


@lru_cache(maxsize=4096)
def _prompt_bytes(game: AnyGame, prompt: Prompt, how: Presentation) -> bytes:
    return prompt_to_wire(game, prompt, how).SerializeToString()


@lru_cache(maxsize=8192)
def _move_field(number: int, move: Move) -> bytes:
    return field(number, move_to_wire(move).SerializeToString())
