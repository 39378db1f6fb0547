"""What a table's host may do, and the replacing of one who is disconnected."""

from collections.abc import Set

from cardhall.v1.hosting_pb2 import UpdateTableRequest
from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.attendance import make_host, next_host
from cardhall_engine.table.model import SeatState, Status, Table
from cardhall_engine.table.permissions import counted_transaction, require_host
from cardhall_engine.table.seats import deal_if_ready, stand_in_for
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.moves import Seat
from cardhall_runtime.errors import AnyCall


def give_seat_to_bot(
    table: Table, host: Seat, seat: Seat, now: int, *, connected: Set[Seat], absent_ms: int
) -> Change | None:
    require_host(table, host)
    occupant = occupant_of(table, seat)
    if occupant.is_played_by_bot:
        return None
    if seat == host:
        raise Reason.NOT_ABSENT("that is your own seat: leave the table to give it to a bot")
    is_waiting = table.status is Status.WAITING
    is_awaited = not occupant.seated if is_waiting else seat in table.awaited
    if seat in connected and not (is_awaited and now - table.asked_at >= absent_ms):
        raise Reason.NOT_ABSENT(
            "{name} is connected, and has not kept the table waiting for {seconds} s",
            name=occupant.name,
            seconds=round(absent_ms / 1000),
        )
    tx = counted_transaction(table, host, now)
    stand_in_for(tx, seat, events.seat_given_to_bot(seat))
    if is_waiting:
        deal_if_ready(tx)
    return tx.finish()


def end_match(table: Table, host: Seat, now: int) -> Change:
    require_host(table, host)
    tx = TableTransaction(table, now)
    tx.end(Status.STOPPED, events.ended_by_host(host))
    return tx.finish()


def hand_over(table: Table, host: Seat, seat: Seat, now: int) -> Change | None:
    require_host(table, host)
    if seat == host:
        return None
    if occupant_of(table, seat).is_played_by_bot:
        raise Reason.CANNOT_HOST("a bot is playing that seat: choose a player who is at the table")
    tx = counted_transaction(table, host, now)
    make_host(tx, seat)
    return tx.finish()


def change_settings(
    table: Table, host: Seat, request: UpdateTableRequest, now: int
) -> Change | None:
    require_host(table, host)
    changes = {
        name: getattr(request, name)
        for name in ("no_hints", "watch_by_code")
        if request.HasField(name) and getattr(request, name) != getattr(table.hosting, name)
    }
    if not changes:
        return None
    tx = counted_transaction(table, host, now)
    tx.update_hosting(**changes)
    for name, value in changes.items():
        tx.add_event(events.setting_changed(host, name, value))
    return tx.finish()


def replace_disconnected_host(
    table: Table, host: Seat, now: int, *, connected: Set[Seat], absent_ms: int
) -> Change | None:
    """Only once play has stalled, since a host may be making moves without a stream."""
    if table.host != host or table.has_ended or table.hosting.paused or table.setup.is_slow:
        return None
    if now - table.asked_at < absent_ms or (seat := next_host(table, connected - {host})) is None:
        return None
    tx = TableTransaction(table, now)
    make_host(tx, seat)
    return tx.finish()


def occupant_of(table: Table, seat: Seat) -> SeatState:
    if seat not in range(len(table.seats)):
        raise AnyCall.BAD_REQUEST("seat must be from 0 to {last}", last=len(table.seats) - 1)
    return table.seats[seat]
