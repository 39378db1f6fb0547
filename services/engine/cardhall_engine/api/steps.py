"""A finished match, one change at a time."""

import asyncio
from collections.abc import Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from cardhall.v1 import play_pb2 as pb
from cardhall.v1.cards_pb2 import View
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, Update
from cardhall_engine.api.paging import page_of
from cardhall_engine.api.records import record_of
from cardhall_engine.reasons import Reason
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.events import CHAT, MEANINGS
from cardhall_engine.table.model import LogEntry, Table
from cardhall_engine.table.summary import describe_table, result_of
from cardhall_engine.updates.visibility import seen_by
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_runtime.errors import AnyCall
from cardhall_wire.events import event_to_wire
from cardhall_wire.presentation import Presentation
from cardhall_wire.replay import replay_record
from cardhall_wire.views import area_to_wire, hand_order_to_wire, shown_view, view_bytes

MOST_ENTRIES = 20_000  # each page plays the match from its start


async def list_steps(
    table: Table, storage: TableStore, request: pb.ListStepsRequest, how: Presentation
) -> pb.ListStepsResponse:
    """The log keeps no views, so the match is played again from its record."""
    seat = request.seat if request.HasField("seat") else None
    if seat is not None and seat not in range(len(table.seats)):
        raise AnyCall.BAD_REQUEST("seat must be from 0 to {last}", last=len(table.seats) - 1)
    if table.has_ended and table.sequence > MOST_ENTRIES:
        raise Reason.TOO_LONG_TO_STEP("this match is too long to step through: export its record")
    replay = replay_record(await record_of(table, storage))  # refused until the table has ended
    how = replace(how, open_hands=request.open_hands)
    page, token = page_of(table.sequence, request.page_size, request.page_token, of=table.setup.id)

    response, state = pb.ListStepsResponse(next_page_token=token), None
    for position, entry in enumerate(await storage.entries(table, 1, page.stop)):
        is_first_deal = state is None and bool(entry.shuffles)
        replayed = list(islice(replay, is_first_deal + len(entry.moves)))
        state = replayed[-1].state if replayed else state
        events = _in_order(entry, [event for each in replayed for event in each.events])
        if position >= page.start and state is not None and events:
            update = _update(table, state, events, position + 1, seat, how)
            step = response.steps.add(
                update=update, moves=[f"{each.seat} {each.move}" for each in entry.moves]
            )
            if entry.elapsed_ms is not None:
                step.time.FromMilliseconds(table.setup.created_at + entry.elapsed_ms)
        await asyncio.sleep(0)  # live tables must not wait for a long replay
    return response


def _in_order(entry: LogEntry, replayed: Sequence[Event]) -> list[Event]:
    """The game's events are the replay's, which have movements even if the log's don't."""
    tables_own = [event for event in entry.events if event.kind in MEANINGS]
    before = len(list(takewhile(lambda event: event.kind in MEANINGS, entry.events)))
    events = [*tables_own[:before], *replayed, *tables_own[before:]]
    return [event for event in events if event.kind != CHAT]


def _update(
    table: Table,
    state: object,
    events: Sequence[Event],
    sequence: int,
    seat: Seat | None,
    how: Presentation,
) -> Update:
    game, seen = table.game, events if how.open_hands else seen_by(seat, events)
    names = table.names_at(sequence)
    update = Update(
        sequence=sequence,
        table=describe_table(table),
        events=[event_to_wire(event, names, how, seat, game) for event in seen],
        view=View.FromString(view_bytes(shown_view(game, state, how), how, game.id)),
        seat=seat,
    )
    if sequence == table.sequence:
        update.result.CopyFrom(result_of(table))
    else:
        update.table.status = TABLE_STATUS_PLAYING
        update.asked.extend(sorted(game.asked(state)))
    if seat is not None:
        update.private_view.CopyFrom(area_to_wire(game.private_view(state, seat), seat, how))
        for order in game.hand_orders(state, seat) if how.picking else ():
            update.hand_orders.append(hand_order_to_wire(order, how))
    return update
