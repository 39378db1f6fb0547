"""Tables that are played through sessions in the test's own process, on a real Redis."""

from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall.v1.play_pb2 import SubmitMoveRequest
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.seats import take_seat
from cardhall_engine.table.turns import bot_moves
from cardhall_runtime.leases import now_ms
from cardhall_wire.moves import move_to_wire
from tests.engine.driver import SETTINGS, fresh_id


async def change(sessions, table, decide):
    """Gives the table after the change."""
    with sessions.open(table.setup.id) as session:
        await session.change(decide)
        return await session.cached()


async def dealt_table(storage, sessions, game, *, player="ann", level="easy", pause_ms=0):
    """One player, in the first seat, and bots."""
    bots = 2 if game == "ramchi" else 3
    request = CreateTableRequest(
        table_id=fresh_id(),
        settings={"game": game, "players": 1 + bots, "bot_pause_ms": pause_ms},
        occupants=[{"player_id": player, "name": player}, *[{"bot_level": level}] * bots],
    )
    table = await storage.create(new_table(request, SETTINGS, now_ms()))
    commitment = table.setup.commitment
    return await change(sessions, table, lambda t: take_seat(t, 0, commitment, "0", now_ms()))


def suggested_move(table):
    """For the first seat that is awaited, as a worker would answer."""
    seat = table.awaited[0]
    request = SubmitMoveRequest(move=move_to_wire(table.game.suggested_move(table.state, seat)))
    return bot_moves(table, seat, request, now_ms())
