"""Who may do the things that only a table among friends allows."""

from cardhall_engine.reasons import Reason
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import TableTransaction
from cardhall_games import texts
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.moves import Seat

MOST_CONTROLS = 200  # for a seat in a match, since each is stored


def require_friendly(table: Table) -> None:
    if table.setup.rated:
        raise Reason.NO_HOST("this match is rated, so it has no host and must be played out")
    if not table.setup.is_friendly:
        raise Reason.NO_HOST("this table was made for strangers, so it has no host")
    if table.has_ended:
        raise IllegalMove(CommonReason.MATCH_OVER, texts.MATCH_OVER)


def require_host(table: Table, seat: Seat) -> None:
    require_friendly(table)
    if (host := table.host) is not None and seat != host:
        raise Reason.NOT_TABLE_HOST(
            "only the host may do that: ask {name}", name=table.seats[host].name
        )


def counted_transaction(table: Table, seat: Seat, now: int) -> TableTransaction:
    """For an action that a player could otherwise repeat until Redis is full."""
    used = table.seats[seat].controls
    if used >= MOST_CONTROLS:
        raise Reason.TOO_MANY_CHANGES(
            "you have paused or changed this table {count} times: play it out", count=MOST_CONTROLS
        )
    tx = TableTransaction(table, now)
    tx.update_seat(seat, controls=used + 1)
    return tx
