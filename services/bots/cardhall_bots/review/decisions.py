"""Finds one seat's decisions in a match's record."""

from collections.abc import Iterator

from msgspec import Struct

from cardhall.v1.record_pb2 import Record
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move, Seat
from cardhall_games.notation import read_move
from cardhall_games.scenario import split_seat
from cardhall_games.situation import Situation
from cardhall_wire.record_checks import seed_of
from cardhall_wire.replay import rules_for


class Decision(Struct, frozen=True):
    """A move that had a choice. It holds nothing that the seat couldn't see."""

    index: int  # in the record's moves
    step: int
    situation: Situation
    move: Move


def decisions_in(record: Record, seat: Seat) -> Iterator[Decision]:
    game = rules_for(record)
    match = Match.start(game, len(record.occupants), Chance(seed_of(record)), record.options)
    for index, (line, step) in enumerate(zip(record.moves, record.steps, strict=True)):
        mover, text = split_seat(line, match.seats)
        move = read_move(game, text)
        if mover == seat and len((situation := match.situation(seat)).moves) > 1:
            yield Decision(index, step, situation, move)
        match.play(mover, move)
