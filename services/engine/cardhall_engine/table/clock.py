"""What happens to a table when time passes."""

from cardhall_engine.table import events
from cardhall_engine.table.model import Status, Table
from cardhall_engine.table.seats import deal_without_latecomers, stand_in_for
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_engine.table.turns import play_out_of_time

# An engine that takes on a due table has this long to act, before another may take it.
LEASE_MS = 2000

_TIMEOUTS_BEFORE_A_BOT = 3
_LONGEST_GRACE_MS = 24 * 60 * 60 * 1000


def next_wake(table: Table) -> int:
    """When a sweeper must look at the table, unless it changes first."""
    times = [table.abandon_at]
    if _clock_runs(table):
        times.append(table.deadline)
    if table.bots_due_at:
        times.append(table.bots_due_at + LEASE_MS)  # the engine that commits sends the task
    return min(times)


def enforce_deadlines(table: Table, now: int, outage_ended: int) -> Change | None:
    """Act on a deadline that has passed. After an outage, a clock starts again in full."""
    if table.has_ended:
        return None
    setup, tx = table.setup, TableTransaction(table, now)
    if _clock_runs(table) and now >= table.deadline:
        waiting = table.status is Status.WAITING
        grace_ends = outage_ended + (setup.seat_ms if waiting else setup.turn_ms)
        if now < grace_ends:
            tx.set_deadline(grace_ends)
        elif waiting:
            deal_without_latecomers(tx)
        else:
            _time_out(tx)
    elif now >= table.abandon_at:
        longest = (table.is_deserted and setup.deserted_ms) or _LONGEST_GRACE_MS
        grace_ends = outage_ended + min(setup.abandon_ms, longest)
        if now < grace_ends:
            tx.table.abandon_at = grace_ends
        else:
            tx.end(Status.ABANDONED, events.abandoned())
    else:
        return None
    return tx.finish()


def give_up_on_bots(table: Table, prompt_id: str, now: int) -> Change | None:
    if table.prompt_id != prompt_id or not table.bots_awaited:
        return None
    tx = TableTransaction(table, now)
    for seat in table.bots_awaited:
        play_out_of_time(tx, seat)
    return tx.finish()


def stop(table: Table, now: int, *, by_organiser: bool = False) -> Change | None:
    if table.has_ended:
        return None
    tx = TableTransaction(table, now)
    tx.end(Status.STOPPED, events.ended_by_organiser() if by_organiser else events.stopped())
    return tx.finish()


def _clock_runs(table: Table) -> bool:
    # A late bot is the platform's fault, so no clock runs out on one.
    return bool(table.deadline and (table.status is Status.WAITING or table.players_awaited))


def _time_out(tx: TableTransaction) -> None:
    for seat in tx.table.players_awaited:
        timeouts = tx.table.seats[seat].timeouts + 1
        tx.update_seat(seat, timeouts=timeouts)
        tx.add_event(events.timed_out(seat))
        if timeouts >= _TIMEOUTS_BEFORE_A_BOT:
            stand_in_for(tx, seat)
        play_out_of_time(tx, seat)
