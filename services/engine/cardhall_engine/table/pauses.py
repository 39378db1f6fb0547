"""Pausing, and carrying on."""

from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.model import Status, Table
from cardhall_engine.table.permissions import counted_transaction, require_friendly
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.moves import Seat

_LEAST_LEFT_MS = 5000  # time to look at the table again


def pause(table: Table, seat: Seat, now: int) -> Change | None:
    require_friendly(table)
    if table.status is Status.WAITING:
        raise Reason.NOT_STARTED("the cards aren't dealt yet, so there is nothing to pause")
    if table.hosting.paused:
        return None
    tx, turn_ms = counted_transaction(table, seat, now), table.setup.turn_ms
    left_ms = max(table.deadline - now, _LEAST_LEFT_MS) if table.deadline else turn_ms
    tx.update_hosting(paused=True, left_ms=min(left_ms, turn_ms))
    tx.set_deadline(0)
    tx.table.abandon_at += tx.table.hosting.left_ms
    tx.add_event(events.paused(seat))
    return tx.finish()


def resume(table: Table, seat: Seat, now: int) -> Change | None:
    require_friendly(table)
    if not table.hosting.paused:
        return None
    tx = TableTransaction(table, now)
    tx.carry_on(events.resumed(seat))
    return tx.finish()
