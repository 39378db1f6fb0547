"""What follows at a table among friends when a player goes or comes back."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardhall_engine.table import events
from cardhall_engine.table.model import Table
from cardhall_games.moves import Seat

if TYPE_CHECKING:
    from cardhall_engine.table.transaction import TableTransaction


def settle_attendance(tx: "TableTransaction", before: Table) -> None:
    table = tx.table
    host = before.host if table.hosting.host is None else table.host
    if host is None or table.has_ended:
        return
    if table.hosting.host is None:  # the table was made without naming one
        tx.update_hosting(host=host)
    if table.seats[host].away and (seat := next_host(table, range(len(table.seats)))) is not None:
        make_host(tx, seat)

    is_unattended = table.is_deserted and any(occupant.absent for occupant in table.seats)
    if is_unattended != table.hosting.unattended:
        tx.update_hosting(unattended=is_unattended)
        table.bots_due_at = 0
        tx.start_clock(table.setup.turn_ms)
        if is_unattended:
            tx.add_event(events.unattended())
    if table.hosting.paused and table.is_deserted and not is_unattended:
        # All have left for good, and may be waiting for the result.
        tx.carry_on(events.resumed(None))


def next_host(table: Table, seats: Iterable[Seat]) -> Seat | None:
    """The first of these seats whose player is present. A person comes before a program."""
    present = [seat for seat in seats if not table.seats[seat].is_played_by_bot]
    return min(present, key=lambda seat: (table.seats[seat].program, seat), default=None)


def make_host(tx: "TableTransaction", seat: Seat) -> None:
    tx.update_hosting(host=seat)
    tx.add_event(events.host_changed(seat))
