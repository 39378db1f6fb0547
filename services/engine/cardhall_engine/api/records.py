"""The record of a table that has ended."""

from cardhall.v1 import record_pb2
from cardhall_engine.reasons import Reason
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.model import MovedBy, Table
from cardhall_engine.table.summary import describe_table, result_of
from cardhall_wire.records import RECORD_FORMAT

_MARKS = {
    MovedBy.TIMEOUT: record_pb2.MARK_KIND_TIMEOUT,
    MovedBy.STAND_IN: record_pb2.MARK_KIND_STAND_IN,
}
_ENTRIES_AT_ONCE = 500  # so that other tables are served while a long match is read


async def record_of(table: Table, storage: TableStore) -> record_pb2.Record:
    if not table.has_ended:
        raise Reason.NOT_ENDED("the record shows every card, so it is kept until the match ends")
    described = describe_table(table)
    record = record_pb2.Record(
        format=RECORD_FORMAT,
        table=described.id,
        game=described.settings.game,
        rules_version=described.rules_version,
        options=described.settings.options,
        occupants=described.occupants,
        commitment=described.commitment,
        secret=table.setup.secret.hex(),
        randomness=[occupant.randomness for occupant in table.seats],
        status=described.status,
        result=result_of(table),
        rated=described.rated,
        create_time=described.create_time,
    )
    record.end_time.FromMilliseconds(table.ended_at)
    for each in table.take_backs:
        record.take_backs.add(moves_kept=each.moves_kept, moves=each.moves)
    step = 0
    for first in range(1, table.sequence + 1, _ENTRIES_AT_ONCE):
        for entry in await storage.entries(table, first, first + _ENTRIES_AT_ONCE - 1):
            step += bool(entry.moves)
            for played in entry.moves:
                # The record names a late-comer for the seat, so its bot's moves need a mark too.
                is_taken_over = played.by is MovedBy.BOT and table.seats[played.seat].player_id
                if kind := _MARKS.get(MovedBy.STAND_IN if is_taken_over else played.by):
                    record.marks.add(move=len(record.moves), kind=kind)
                record.moves.append(f"{played.seat} {played.move}")
                record.steps.append(step)
            for deal, number, cards in entry.shuffles:
                record.shuffles.add(deal=deal, number=number, cards=cards)
    return record
