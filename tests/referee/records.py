"""Honest records, made without an engine."""

from functools import cache

from google.protobuf.json_format import MessageToJson

from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_STOPPED
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.seeding import commit_to, mix_seed
from cardhall_wire.games import options_to_wire, result_to_wire
from cardhall_wire.records import RecordingChance

SECRET = bytes(range(32))


def record_of(game_id, **how):
    """A copy of its own, for the test to falsify."""
    return Record.FromString(played(game_id, **how)[0].SerializeToString())


def commit_again(record):
    """Gives a changed record the commitment that a server would have published for it."""
    record.commitment = commit_to(
        SECRET,
        table_id=record.table,
        game=record.game,
        rules_version=record.rules_version,
        seats=len(record.occupants),
        options=record.options,
    )
    return record


# Each way in which a later server's record may be new, and what a client says of it.
NEWER = {
    "option": ({"options": {"jokers": "2"}}, "no option 'jokers'"),
    "value": ({"options": {"packs": "3"}}, "packs must be"),
    "rules": ({"rules_version": 99}, "version 99 of the rules"),
    "game": ({"game": "poker"}, "'poker' is not installed"),
    "format": ({"format": 2}, "format 2, and this Cardhall reads up to 1"),
}


def newer_record(kind):
    record = record_of("big-two")
    record.MergeFrom(Record(**NEWER[kind][0]))
    return commit_again(record)


def as_json(record):
    return MessageToJson(record, preserving_proto_field_name=True, ensure_ascii=False)


@cache
def played(game_id, *, stop_after=None, by="suggested_move"):
    game = find_game(game_id)
    seats = game.default_seats
    randomness = [f"luck {seat}" for seat in range(seats - 1)] + [""]
    chance = RecordingChance(mix_seed(SECRET, table_id="t1", randomness=randomness))
    match = Match.start(game, seats, chance)
    table = {"game": game.id, "rules_version": game.rules_version}
    record = Record(
        format=1,
        table="t1",
        options=options_to_wire(match.options),
        occupants=[{"name": f"Zoë {seat}"} for seat in range(seats)],
        commitment=commit_to(SECRET, table_id="t1", seats=seats, options=match.options, **table),
        secret=SECRET.hex(),
        randomness=randomness,
        **table,
    )
    step = 1
    while match.asked and len(record.moves) != stop_after:
        seat = match.asked[0]
        move = getattr(game, by)(match.state, seat)
        record.moves.append(f"{seat} {move}")
        record.steps.append(step)
        step += not match.play(seat, move).held
    record.status = TABLE_STATUS_FINISHED if match.is_over else TABLE_STATUS_STOPPED
    record.shuffles.extend(chance.shuffles)
    record.result.CopyFrom(result_to_wire(match.standings))
    return record, match
