"""Builds the updates that show a whole table."""

from collections.abc import Sequence

from cardhall.v1 import cards_pb2
from cardhall.v1.table_pb2 import Update
from cardhall_engine.table.model import Table
from cardhall_engine.table.summary import result_of
from cardhall_engine.updates.events import EncodedEvents
from cardhall_engine.updates.fields import move_field, prompt_fields, seat_field, table_field
from cardhall_engine.updates.visibility import ViewOptions
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms
from cardhall_wire.presentation import Presentation
from cardhall_wire.prompts import prompt_with_picking
from cardhall_wire.splicing import field
from cardhall_wire.views import area_field, hand_order_to_wire, view_bytes

_VIEW, _PRIVATE_VIEW = Update.VIEW_FIELD_NUMBER, Update.PRIVATE_VIEW_FIELD_NUMBER
_PROMPT, _HAND_ORDERS = Update.PROMPT_FIELD_NUMBER, Update.HAND_ORDERS_FIELD_NUMBER


class UpdateBuilder:
    """Serialises what all viewers share once, and splices each viewer's own fields onto it."""

    def __init__(self, table: Table, events: Sequence[Event] = (), *, reset: bool = False) -> None:
        self._table = table
        self._game = table.game
        self._awaited = table.awaited
        self._events = EncodedEvents(events, table)
        shared = Update(sequence=table.sequence, cursor=table.cursor, asked=table.asked)
        if reset:
            shared.reset = True
        if table.deadline:
            shared.time_left_ms = max(0, table.deadline - now_ms())
        if table.has_ended:
            shared.result.CopyFrom(result_of(table))
        self._shared = shared.SerializeToString()
        self._shared += table_field(table.setup, table.seats, table.status, table.hosting)
        self._view = None if table.state is None else self._game.view(table.state)
        self._public: dict[Presentation, bytes] = {}

    def serialised(self, options: ViewOptions) -> bytes:
        game, state, seat, how = self._game, self._table.state, options.seat, options.presentation
        update = self._public.get(how) or self._serialise_public(how)
        update += self._events.for_viewer(options)
        if seat is None:
            return update
        update += seat_field(seat)
        if state is not None:
            update += area_field(_PRIVATE_VIEW, game.private_view(state, seat), seat, how, game.id)
            for order in game.hand_orders(state, seat) if how.picking else ():
                update += field(_HAND_ORDERS, hand_order_to_wire(order, how).SerializeToString())
        if seat in self._awaited:
            update += field(_PROMPT, self._prompt(seat, options))
        return update

    def update(self, options: ViewOptions) -> Update:
        return Update.FromString(self.serialised(options))

    def _serialise_public(self, how: Presentation) -> bytes:
        view = field(_VIEW, view_bytes(self._view, how, self._game.id)) if self._view else b""
        return self._public.setdefault(how, self._shared + view)

    def _prompt(self, seat: Seat, options: ViewOptions) -> bytes:
        game, table, how = self._game, self._table, options.presentation
        parts = [cards_pb2.Prompt(id=table.prompt_id, step=table.step).SerializeToString()]
        if how.picking:
            parts.append(prompt_with_picking(game, table.state, seat, how).SerializeToString())
        else:
            parts.append(prompt_fields(game, game.prompt(table.state, seat), how))
        if options.legal_moves:
            number = cards_pb2.Prompt.LEGAL_MOVES_FIELD_NUMBER
            parts += [move_field(number, move) for move in game.moves(table.state, seat)]
        if options.suggestion:
            number = cards_pb2.Prompt.SUGGESTION_FIELD_NUMBER
            parts.append(move_field(number, game.suggested_move(table.state, seat)))
        return b"".join(parts)
