"""Plays a record again from its secret, and holds each of its claims to what happens."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT, Record, Shuffle
from cardhall.v1.table_pb2 import (
    TABLE_STATUS_ABANDONED,
    TABLE_STATUS_FINISHED,
    TABLE_STATUS_STOPPED,
)
from cardhall_games.errors import BadSetup, RulesError
from cardhall_games.events import Event
from cardhall_games.game import Step
from cardhall_games.match import Match
from cardhall_games.notation import quote, read_move
from cardhall_games.registry import AnyGame, rules_of
from cardhall_games.scenario import split_seat
from cardhall_games.seeding import commit_to, mix_seed
from cardhall_referee.record_file import check_format
from cardhall_wire.records import NotingChance

_CUT_SHORT = (TABLE_STATUS_ABANDONED, TABLE_STATUS_STOPPED)


class Mismatch(Exception):
    """The first thing in a record that isn't so."""


class Moment(Struct, frozen=True):
    """The table after the deal, or after a move."""

    moves_made: int
    state: Any
    events: tuple[Event, ...]


def rules_for(record: Record) -> AnyGame:
    """Raises BadFile or BadSetup if this Cardhall can't judge the record."""
    check_format(record)
    return rules_of(record.game, record.rules_version)


def audit(game: AnyGame, record: Record) -> Iterator[Moment]:
    """Each moment of the match, once it is checked. Raises Mismatch on reaching the first."""
    secret = _check_commitment(record)
    if record.status not in (TABLE_STATUS_FINISHED, *_CUT_SHORT):
        raise Mismatch("the record's status is not that of a table that has ended")
    if record.status in _CUT_SHORT and not (record.shuffles or record.moves):
        if record.result.ByteSize():
            raise Mismatch("the record has a result, though the table never dealt")
        return
    yield from _Audit(game, record, secret).moments()


def check_promise(record: Record, seen: str) -> None:
    """A record that agrees with itself proves little unless its hash came before the deal."""
    if record.commitment != seen.strip().lower():
        raise Mismatch("the record's commitment is not the one that was shown before the deal")


def _check_commitment(record: Record) -> bytes:
    try:
        secret = bytes.fromhex(record.secret)
    except ValueError:
        raise Mismatch(f"the secret {quote(record.secret)} is not hexadecimal") from None
    commitment = commit_to(
        secret,
        table_id=record.table,
        game=record.game,
        rules_version=record.rules_version,
        seats=len(record.occupants),
        options=record.options,
    )
    if commitment != record.commitment:
        raise Mismatch(
            "the commitment is not the hash of this secret, table, game, seats and options, "
            f"which is {commitment}"
        )
    return secret


class _Audit:
    def __init__(self, game: AnyGame, record: Record, secret: bytes) -> None:
        seats = len(record.occupants)
        if len(record.randomness) != seats:
            raise Mismatch(f"randomness is given for {len(record.randomness)} of {seats} seats")
        # A line break would let one seat's text pass for the end of another's.
        if any("\n" in added for added in record.randomness):
            raise Mismatch("a seat's randomness holds a line break")
        self._record = record
        self._chance = NotingChance(
            mix_seed(secret, table_id=record.table, randomness=record.randomness)
        )
        self._shuffles_checked = 0
        self._timeouts = {mark.move for mark in record.marks if mark.kind == MARK_KIND_TIMEOUT}
        try:
            self._match = Match.start(game, seats, self._chance, record.options)
        except BadSetup as error:
            raise Mismatch(f"no table could have these settings: {error}") from None

    def moments(self) -> Iterator[Moment]:
        record, match = self._record, self._match
        self._check_new_shuffles()
        yield Moment(0, match.state, tuple(match.events))
        step_numbers = []
        asking = 1
        for position, line in enumerate(record.moves):
            step = self._make(position, line)
            self._check_new_shuffles()
            step_numbers.append(asking)
            asking += not step.held
            yield Moment(position + 1, step.state, step.events)
        self._check_ending()
        self._check_annotations(step_numbers)

    def _make(self, position: int, line: str) -> Step[Any]:
        match, named = self._match, f"move {position}, {quote(line)},"
        try:
            seat, text = split_seat(line, match.seats)
            move, before = read_move(match.game, text), match.state
            step = match.play(seat, move)
        except RulesError as error:
            raise Mismatch(f"{named} is refused: {error}") from None
        if position in self._timeouts and move != (due := match.game.timeout_move(before, seat)):
            raise Mismatch(f'{named} is marked as out of time, but that move is "{due}"')
        return step

    def _check_new_shuffles(self) -> None:
        recorded = self._record.shuffles
        for real in self._chance.shuffles[self._shuffles_checked :]:
            if self._shuffles_checked == len(recorded):
                raise Mismatch(f"{_name_of(real)} is missing")
            _compare_shuffles(recorded[self._shuffles_checked], real)
            self._shuffles_checked += 1

    def _check_ending(self) -> None:
        record, match = self._record, self._match
        if match.is_over != (record.status == TABLE_STATUS_FINISHED):
            really = "is over" if match.is_over else "is not over"
            raise Mismatch(
                f"the status is wrong: after {len(record.moves)} moves the match {really}"
            )
        if extra := record.shuffles[self._shuffles_checked :]:
            raise Mismatch(f"{_name_of(extra[0])} never took place")
        standings, result = match.standings, record.result
        real = {"places": standings.places, "totals": standings.totals, **standings.extras}
        claimed = [("places", result.places), ("totals", result.totals)]
        claimed += [(tally.name, tally.values) for tally in result.tallies]
        if sorted(name for name, _ in claimed) != sorted(real):
            raise Mismatch(f"the result must give {', '.join(real)}, once each")
        for name, values in claimed:
            if tuple(values) != real[name]:
                raise Mismatch(
                    f"the result gives {name} {values[: match.seats + 1]}, "
                    f"but the moves give {list(real[name])}"
                )

    def _check_annotations(self, step_numbers: list[int]) -> None:
        record = self._record
        if list(record.steps) != step_numbers:
            raise Mismatch("the steps are not those that the moves answered")
        for mark in record.marks:
            if mark.move not in range(len(record.moves)):
                raise Mismatch(f"there is a mark for move {mark.move}, and no such move")


def _compare_shuffles(recorded: Shuffle, real: Shuffle) -> None:
    if (recorded.deal, recorded.number) != (real.deal, real.number):
        raise Mismatch(f"{_name_of(recorded)} stands where {_name_of(real)} should")
    pairs = zip_longest(recorded.cards.split(), real.cards.split(), fillvalue="nothing")
    for position, (claimed, card) in enumerate(pairs, 1):
        if claimed != card:
            raise Mismatch(
                f"{_name_of(real)} has {quote(claimed)} as card {position}, "
                f"but the seed gives {card}"
            )


def _name_of(shuffle: Shuffle) -> str:
    which = f"reshuffle {shuffle.number}" if shuffle.number else "the shuffle"
    return f"{which} of deal {shuffle.deal}"
