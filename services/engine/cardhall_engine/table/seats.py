"""Sitting down, leaving and coming back."""

import re

from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.model import Status, Table
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_games.seeding import mix_seed
from cardhall_runtime.errors import AnyCall
from cardhall_wire.records import RecordingChance

MOST_TIMES_LEFT = 100  # for a seat in a match, since each stays in the log

# A bot this late has failed. Any shorter, and leaving and returning would restart the clock.
_STUCK_BOT_MS = 5000
_RANDOMNESS = re.compile(r"[A-Za-z0-9_-]{0,64}")


def require_seat(table: Table, player_id: str) -> Seat:
    seat = table.seat_of(player_id)
    if seat is None:
        require_not_excluded(table, player_id)
        raise Reason.NOT_SEATED("you have no seat at this table: you may only watch it")
    return seat


def seat_of_viewer(table: Table, player_id: str) -> Seat | None:
    """None for a spectator."""
    require_not_excluded(table, player_id)
    return table.seat_of(player_id)


def require_not_excluded(table: Table, player_id: str) -> None:
    if player_id in table.setup.excluded:
        raise Reason.REMOVED_FROM_LOBBY(
            "the host removed you from this private table's lobby, so it is closed to you"
        )


def take_seat(
    table: Table, seat: Seat, commitment: str, randomness: str, now: int
) -> Change | None:
    if commitment != table.setup.commitment:
        raise Reason.WRONG_COMMITMENT("echo the table's commitment, as its view gives it")
    if not _RANDOMNESS.fullmatch(randomness):
        raise AnyCall.BAD_REQUEST("randomness must be at most 64 letters, digits, - and _")
    occupant, tx = table.seats[seat], TableTransaction(table, now)
    if table.status is Status.WAITING and not occupant.seated:
        tx.update_seat(seat, seated=True, away=False, absent=False, randomness=randomness)
        tx.add_event(events.seated(seat))
        deal_if_ready(tx)
    elif occupant.away and not table.has_ended:
        come_back(tx, seat)
        if table.deadline and seat in table.awaited and now - table.bots_due_at > _STUCK_BOT_MS:
            # The time went in waiting for the bot, which is the platform's fault.
            tx.set_deadline(now + table.setup.turn_ms)
    else:
        return None
    return tx.finish()


def leave(table: Table, seat: Seat, now: int) -> Change | None:
    occupant = table.seats[seat]
    if table.has_ended or (occupant.times_left and occupant.away and not occupant.absent):
        return None
    if occupant.times_left >= MOST_TIMES_LEFT:
        raise Reason.LEFT_TOO_OFTEN(
            "you have left this table {count} times: play it out", count=MOST_TIMES_LEFT
        )
    tx = TableTransaction(table, now)
    tx.update_seat(seat, away=True, absent=False, times_left=occupant.times_left + 1)
    tx.add_event(events.left(seat))
    if table.status is Status.WAITING:
        deal_if_ready(tx)
    return tx.finish()


def revoke_access(table: Table, player_id: str, now: int, *, vacate: bool) -> Change | None:
    """Note that a token of the player's was revoked. With `vacate`, a bot takes the seat too."""
    seat = table.seat_of(player_id) if player_id else None
    if seat is None or table.has_ended:
        return None
    occupant, tx = table.seats[seat], TableTransaction(table, now)
    tx.update_seat(seat, revocations=occupant.revocations + 1)
    if vacate and not occupant.away:
        stand_in_for(tx, seat)
        if table.status is Status.WAITING:
            deal_if_ready(tx)
    if vacate:
        tx.update_seat(seat, absent=False)  # the table must not wait for them
    return tx.finish()


def come_back(tx: TableTransaction, seat: Seat) -> None:
    tx.update_seat(seat, away=False, absent=False, timeouts=0)
    tx.add_event(events.returned(seat))


def stand_in_for(tx: TableTransaction, seat: Seat, event: Event | None = None) -> None:
    tx.update_seat(seat, away=True, absent=tx.table.setup.is_friendly)
    tx.add_event(event or events.away(seat))


def deal_without_latecomers(tx: TableTransaction) -> None:
    for seat, occupant in enumerate(tx.table.seats):
        if not (occupant.seated or occupant.away):
            stand_in_for(tx, seat)
    deal_if_ready(tx)


def deal_if_ready(tx: TableTransaction) -> None:
    table, setup = tx.table, tx.table.setup
    if not all(occupant.seated or occupant.away for occupant in table.seats):
        return
    randomness = [occupant.randomness for occupant in table.seats]
    table.seed = mix_seed(setup.secret, table_id=setup.id, randomness=randomness)
    table.status = Status.PLAYING
    tx.chance = RecordingChance(table.seed)
    options = table.game.settle_options(len(table.seats), setup.options)
    tx.advance(table.game.start(len(table.seats), options, tx.chance))
