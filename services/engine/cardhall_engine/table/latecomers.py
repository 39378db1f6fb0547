"""Asking to take over a bot's seat, and the host's answer."""

from cardhall.v1.hosting_pb2 import AnswerJoinRequest
from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.hosts import occupant_of
from cardhall_engine.table.model import Latecomer, Status, Table
from cardhall_engine.table.permissions import require_friendly, require_host
from cardhall_engine.table.seats import require_not_excluded
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.moves import Seat

MOST_ASKS_BY_ONE = 3
_MOST_ASKS = 100


def ask_to_join(table: Table, player: Latecomer, now: int) -> Change | None:
    require_not_excluded(table, player.player_id)
    if table.seat_of(player.player_id) is not None or _waiting(table, player.player_id):
        return None
    require_friendly(table)
    if not _bots_seats(table):
        raise Reason.NO_BOT_SEAT("every seat at this table belongs to a player")
    askers = table.hosting.askers
    if askers.count(player.player_id) >= MOST_ASKS_BY_ONE or len(askers) >= _MOST_ASKS:
        raise Reason.ASKED_TOO_OFTEN("the host has been asked too often: wait for the next match")
    tx = TableTransaction(table, now)
    tx.update_hosting(
        latecomers=(*table.hosting.latecomers, player), askers=(*askers, player.player_id)
    )
    tx.add_event(events.join_asked(player.name))
    return tx.finish()


def withdraw(table: Table, player_id: str, now: int) -> Change | None:
    if not (player := _waiting(table, player_id)):
        return None
    tx = TableTransaction(table, now)
    _turn_away(tx, player)
    return tx.finish()


def answer(table: Table, host: Seat, request: AnswerJoinRequest, now: int) -> Change:
    require_host(table, host)
    if not (player := _waiting(table, request.player_id)):
        raise Reason.NO_JOIN_REQUEST("that player is not waiting to join")
    tx = TableTransaction(table, now)
    if not request.allow:
        _turn_away(tx, player)
        return tx.finish()
    seat = request.seat if request.HasField("seat") else _bots_seats(table)[0]
    if occupant_of(table, seat).player_id:
        raise Reason.NO_BOT_SEAT("that seat belongs to a player: choose a bot's")
    _take_over(tx, seat, player)
    if not _bots_seats(tx.table):
        for other in tx.table.hosting.latecomers:
            _turn_away(tx, other)
    return tx.finish()


def _take_over(tx: TableTransaction, seat: Seat, player: Latecomer) -> None:
    table, bots_name = tx.table, tx.table.seats[seat].name
    _drop_request(tx, player)
    tx.update_seat(
        seat,
        name=player.name,
        player_id=player.player_id,
        program=player.program,
        bot_level="",
        seated=False,
        took_over_from=bots_name,
        joined_at=table.sequence + 1,
    )
    tx.add_event(events.took_over(seat, bots_name))
    if table.status is Status.WAITING and table.deadline:
        tx.set_deadline(tx.now + table.setup.seat_ms)
    elif seat in table.asked and table.hosting.paused:
        tx.update_hosting(left_ms=table.setup.turn_ms)
    elif seat in table.awaited:
        tx.start_clock(table.setup.turn_ms)


def _turn_away(tx: TableTransaction, player: Latecomer) -> None:
    _drop_request(tx, player)
    tx.add_event(events.join_dropped(player.name))


def _drop_request(tx: TableTransaction, player: Latecomer) -> None:
    others = [each for each in tx.table.hosting.latecomers if each != player]
    tx.update_hosting(latecomers=tuple(others))


def _waiting(table: Table, player_id: str) -> Latecomer | None:
    return next((each for each in table.hosting.latecomers if each.player_id == player_id), None)


def _bots_seats(table: Table) -> list[Seat]:
    return [seat for seat, occupant in enumerate(table.seats) if not occupant.player_id]
