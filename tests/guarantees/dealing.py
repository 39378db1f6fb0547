"""Tables whose cards a test chooses, and moves to play at them."""

import pytest

from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall_engine.settings import EngineSettings
from cardhall_engine.storage.tables import RequestResult, TableStore
from cardhall_engine.table import seats
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.summary import describe_table
from cardhall_games.events import DEAL_ENDED
from cardhall_games.options import option_text
from cardhall_runtime.leases import now_ms
from cardhall_wire.records import RecordingChance
from tests.engine.driver import fresh_id


class Stacked(RecordingChance):
    """The seed's luck, but for the order of the first deal."""

    def __init__(self, seed, pile):
        super().__init__(seed)
        self._pile = tuple(pile)

    def shuffle(self, some, deal, number=0):
        return self._pile if (deal, number) == (1, 0) else super().shuffle(some, deal, number)


async def deal(hall, game, players, options, seed, pile=None):
    """A table stored by the engine's own code, but from `seed`, and first dealt from `pile`."""
    ids = [fresh_id() for _ in range(players)]
    options = {name: option_text(value) for name, value in options.items()}
    request = CreateTableRequest(
        table_id=fresh_id(),
        settings={"game": game.id, "players": players, "options": options},
        occupants=[{"player_id": each, "name": f"P{seat}"} for seat, each in enumerate(ids)],
    )
    unused = {"redis_url": "redis://x", "broker_url": "redis://x", "internal_secret": "s" * 16}
    settings = EngineSettings(**unused, turn_seconds=0, bot_pause_ms=0, seat_seconds=3600)
    storage = TableStore(hall.store, record_days=1)
    table = await storage.create(new_table(request, settings, now_ms()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seats, "mix_seed", lambda *_, **__: seed)
        if pile:
            patch.setattr(seats, "RecordingChance", lambda seed: Stacked(seed, pile))
        for seat in range(players):
            change = seats.take_seat(table, seat, table.setup.commitment, "", now_ms())
            assert await storage.commit(table, change, None, RequestResult(b""))
            table = change.table
    return [await hall.newcomer(describe_table(table), each) for each in ids]


def play_any_move(match, rng, *, sensible):
    """Makes a random move, or the one that gets on with the match. Gives the seat and the move."""
    seat = rng.choice(match.asked)
    if sensible:
        move = match.game.suggested_move(match.state, seat)
    else:
        moves = list(match.game.moves(match.state, seat))
        verb = rng.choice(sorted({move.verb for move in moves}))
        move = rng.choice([move for move in moves if move.verb == verb])
    match.play(seat, move)
    return seat, move


def deal_end(match):
    """The event that ended the first deal, if it has ended."""
    return next((event for event in match.events if event.kind == DEAL_ENDED), None)
