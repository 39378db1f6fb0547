"""A table apart from its cards, as the API describes it."""

from cardhall.v1 import table_pb2
from cardhall_engine.table.model import Hosting, SeatState, Setup, Status, Table, host_of
from cardhall_wire.games import options_to_wire, result_to_wire


def describe_table(table: Table) -> table_pb2.Table:
    return describe(table.setup, table.seats, table.status, table.hosting)


def result_of(table: Table) -> table_pb2.Result:
    if table.state is None:
        return table_pb2.Result()
    return result_to_wire(table.game.standings(table.state))


def describe(
    setup: Setup, seats: tuple[SeatState, ...], status: Status, hosting: Hosting
) -> table_pb2.Table:
    host = host_of(setup, seats, hosting)
    settings = table_pb2.TableSettings(
        game=setup.game,
        players=len(seats),
        options=options_to_wire(setup.options),
        turn_seconds=setup.turn_ms // 1000,
        bot_pause_ms=setup.bot_pause_ms,
        listed=setup.listed,
        no_hints=hosting.no_hints,
        watch_by_code=hosting.watch_by_code,
    )
    occupants = [
        table_pb2.Occupant(
            player_id=seat.player_id,
            name=seat.name,
            bot=seat.program or not seat.player_id,
            bot_level=seat.bot_level,
            seated=seat.seated,
            away=seat.away,
            left=bool(seat.times_left),
            took_over_from=seat.took_over_from,
        )
        for seat in seats
    ]
    message = table_pb2.Table(
        id=setup.id,
        settings=settings,
        rules_version=setup.rules_version,
        status=table_pb2.TableStatus.ValueType(status),
        occupants=occupants,
        commitment=setup.commitment,
        rated=setup.rated,
        host_id="" if host is None else seats[host].player_id,
        paused=hosting.paused,
        unattended=hosting.unattended,
        tournament_code=setup.tournament_code,
        join_requests=[
            table_pb2.JoinRequest(player_id=each.player_id, name=each.name, bot=each.program)
            for each in hosting.latecomers
        ],
    )
    message.create_time.FromMilliseconds(setup.created_at)
    return message
