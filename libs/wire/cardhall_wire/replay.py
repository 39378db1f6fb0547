"""Plays a record's match again from its seed, and checks the record along the way.

Iterate over `replay_record(record)` for the steps. `rules_for(record)` gives the game, which can
show each step's state.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT, Record, Shuffle
from cardhall.v1.table_pb2 import (
    TABLE_STATUS_ABANDONED,
    TABLE_STATUS_FINISHED,
    TABLE_STATUS_STOPPED,
)
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup, RulesError
from cardhall_games.events import Event
from cardhall_games.game import Step
from cardhall_games.match import Match
from cardhall_games.moves import Move, Seat
from cardhall_games.notation import quote, read_move
from cardhall_games.registry import AnyGame, rules_of
from cardhall_games.scenario import split_seat
from cardhall_wire.record_checks import (
    RecordMismatch,
    check_commitment,
    check_shuffles,
    compare_shuffles,
    seed_of,
    shuffle_name,
)
from cardhall_wire.records import RECORD_FORMAT, RecordingChance

_CUT_SHORT = (TABLE_STATUS_ABANDONED, TABLE_STATUS_STOPPED)


class UnsupportedRecord(Exception):
    """The record needs a newer Cardhall, or a game that is not installed."""


class ReplayStep(Struct, frozen=True):
    """The first deal or one move, with what it caused. Each sealed answer is a step here."""

    moves_made: int  # 0 for the first deal, which has no seat and no move
    seat: Seat | None
    move: Move | None
    state: Any  # the game's state afterwards, for `Game.view` and the like
    events: tuple[Event, ...]  # private ones too


def replay_record(record: Record) -> Iterator[ReplayStep]:
    """Yields nothing if the table never dealt. The record is verified once the last step is read.

    Raises RecordMismatch at the first false claim, or UnsupportedRecord before the first step.
    """
    check_commitment(record)
    try:
        game = rules_for(record)
    except UnsupportedRecord:
        check_shuffles(record)  # so that claiming to be newer can't hide a stacked pack
        raise
    if record.status not in (TABLE_STATUS_FINISHED, *_CUT_SHORT):
        raise RecordMismatch("the record's status is not that of a table that has ended")
    if record.status == TABLE_STATUS_FINISHED or record.shuffles or record.moves:
        yield from _play(game, record)
    elif record.result.ByteSize():
        raise RecordMismatch("the record has a result, though the table never dealt")


def events_before_take_backs(record: Record) -> Iterator[list[Event]]:
    """For each take-back, newest first, all the events of the match as it stood just before."""
    game, moves = rules_for(record), list(record.moves)
    for take_back in reversed(record.take_backs):
        moves[take_back.moves_kept :] = take_back.moves
        match = Match.start(game, len(record.occupants), Chance(seed_of(record)), record.options)
        for position, line in enumerate(moves):
            _make_move(match, position, line, timed_out=False)
        yield match.events


def rules_for(record: Record) -> AnyGame:
    """The rules that the match was played under. Raises UnsupportedRecord."""
    if record.format not in range(1, RECORD_FORMAT + 1):
        raise UnsupportedRecord(
            f"the record is in format {record.format}, "
            f"and this Cardhall reads up to {RECORD_FORMAT}: upgrade it"
        )
    try:
        game = rules_of(record.game, record.rules_version)
    except BadSetup as error:
        if error.reason != "UNKNOWN_GAME":
            raise UnsupportedRecord(error.message) from None
        raise UnsupportedRecord(
            f"the game {quote(record.game)} is not installed here: install it, or upgrade Cardhall"
        ) from None
    try:
        game.settle_options(len(record.occupants), record.options)
    except BadSetup as error:
        raise UnsupportedRecord(
            f"this Cardhall doesn't know the match's settings ({error}): upgrade it"
        ) from None
    return game


def _play(game: AnyGame, record: Record) -> Iterator[ReplayStep]:
    chance = RecordingChance(seed_of(record))
    match = Match.start(game, len(record.occupants), chance, record.options)
    _check_shuffles_from(0, chance.shuffles, record)
    yield ReplayStep(0, None, None, match.state, tuple(match.events))

    timeouts = {mark.move for mark in record.marks if mark.kind == MARK_KIND_TIMEOUT}
    prompt_steps, prompt_step = [], 1
    for position, line in enumerate(record.moves):
        shuffles_before = len(chance.shuffles)
        seat, move, step = _make_move(match, position, line, timed_out=position in timeouts)
        _check_shuffles_from(shuffles_before, chance.shuffles, record)
        prompt_steps.append(prompt_step)
        if not step.held:
            prompt_step += 1
        yield ReplayStep(position + 1, seat, move, step.state, step.events)

    if match.is_over != (record.status == TABLE_STATUS_FINISHED):
        really = "is over" if match.is_over else "is not over"
        raise RecordMismatch(
            f"the status is wrong: after {len(record.moves)} moves the match {really}"
        )
    if extra := record.shuffles[len(chance.shuffles) :]:
        raise RecordMismatch(f"{shuffle_name(extra[0])} never took place")
    _check_result(match, record)
    if list(record.steps) != prompt_steps:
        raise RecordMismatch("the steps are not those that the moves answered")
    for mark in record.marks:
        if mark.move not in range(len(record.moves)):
            raise RecordMismatch(f"there is a mark for move {mark.move}, and no such move")


def _make_move(
    match: Match, position: int, line: str, *, timed_out: bool
) -> tuple[Seat, Move, Step[Any]]:
    before, name = match.state, f"move {position}, {quote(line)},"
    try:
        seat, text = split_seat(line, match.seats)
        move = read_move(match.game, text)
        step = match.play(seat, move)
    except RulesError as error:
        raise RecordMismatch(f"{name} is refused: {error}") from None
    if timed_out and move != (expected := match.game.timeout_move(before, seat)):
        raise RecordMismatch(f'{name} is marked as out of time, but that move is "{expected}"')
    return seat, move, step


def _check_shuffles_from(first: int, real: Sequence[Shuffle], record: Record) -> None:
    for position in range(first, len(real)):
        if position == len(record.shuffles):
            raise RecordMismatch(f"{shuffle_name(real[position])} is missing")
        compare_shuffles(record.shuffles[position], real[position])


def _check_result(match: Match, record: Record) -> None:
    standings, result = match.standings, record.result
    real = {"places": standings.places, "totals": standings.totals, **standings.extras}
    claimed = [("places", result.places), ("totals", result.totals)]
    claimed += [(tally.name, tally.values) for tally in result.tallies]
    if sorted(name for name, _ in claimed) != sorted(real):
        raise RecordMismatch(f"the result must give {', '.join(real)}, once each")
    for name, values in claimed:
        if tuple(values) != real[name]:
            raise RecordMismatch(
                f"the result gives {name} {values[: match.seats + 1]}, "
                f"but the moves give {list(real[name])}"
            )
