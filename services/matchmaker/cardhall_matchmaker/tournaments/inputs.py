"""Checks what organisers send."""

import unicodedata
from dataclasses import dataclass

from grpc import StatusCode

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments.limits import (
    LONGEST_BREAK_SECONDS,
    LONGEST_NAME,
    LONGEST_NOTE,
    MOST_ROUNDS,
)
from cardhall_matchmaker.tournaments.rows import Tournament
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.text import first_acting_character, is_blank, most_stacked_marks

_MOST_STACKED_MARKS = 4


@dataclass(frozen=True)
class TableRules:
    """Table settings that the engine has accepted."""

    asked: TableSettings
    full: TableSettings
    sizes: list[int]
    lowest_wins: bool
    bot_level: str

    def apply_to(self, tournament: Tournament) -> None:
        tournament.asked_table = self.asked.SerializeToString()
        tournament.full_table = self.full.SerializeToString()
        tournament.table_sizes, tournament.lowest_wins = self.sizes, self.lowest_wins
        tournament.bot_level = self.bot_level


async def checked_table(engine: EngineClient, table: TableSettings, bot_level: str) -> TableRules:
    asked = _changed(table, no_hints=True, listed=False, watch_by_code=False)
    checked = await engine.check(asked, [bot_level])
    sizes = [checked.settings.players]
    for size in range(2, checked.settings.players):
        try:
            await engine.check(_changed(asked, players=size))
            sizes.append(size)
        except Refusal as refusal:
            if refusal.code != StatusCode.INVALID_ARGUMENT:
                raise
    return TableRules(asked, checked.settings, sizes, checked.lowest_wins, checked.bot_levels[0])


def checked_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Reason.BAD_ROUNDS(
            "a tournament has 1 to {most} rounds, not {count}", most=MOST_ROUNDS, count=rounds
        )
    return rounds


def checked_seating(seating: int) -> int:
    if seating not in pb.Seating.values():
        raise AnyCall.BAD_REQUEST("seating must be mixed or swiss")
    return seating or pb.SEATING_MIXED


def checked_break(seconds: int) -> int:
    if not 0 <= seconds <= LONGEST_BREAK_SECONDS:
        raise AnyCall.BAD_REQUEST(
            "a break lasts from 0 seconds to {hours} hours", hours=LONGEST_BREAK_SECONDS // 3600
        )
    return seconds


def checked_name(typed: str) -> str:
    if len(name := _checked_line(typed)) > LONGEST_NAME:
        raise Reason.BAD_TEXT(
            "that name is too long: keep it within {most} characters", most=LONGEST_NAME
        )
    return name


def checked_note(typed: str) -> str:
    if len(note := _checked_line(typed)) > LONGEST_NOTE:
        raise Reason.BAD_TEXT(
            "that note is too long: keep it within {most} characters", most=LONGEST_NOTE
        )
    return note


def _checked_line(typed: str) -> str:
    """The text as it is stored and shown. It is empty if it would show nothing."""
    if character := first_acting_character(typed.strip()):
        raise Reason.BAD_TEXT(
            "a name or a note is one line of plain text: take out {character}", character=character
        )
    line = " ".join(unicodedata.normalize("NFC", typed).split())
    if most_stacked_marks(line) > _MOST_STACKED_MARKS:
        raise Reason.BAD_TEXT(
            "a letter takes {most} accents at most: take some off", most=_MOST_STACKED_MARKS
        )
    return "" if is_blank(line) else line


def _changed(settings: TableSettings, **fields: int) -> TableSettings:
    copy = TableSettings()
    copy.CopyFrom(settings)
    copy.DiscardUnknownFields()
    for name, value in fields.items():
        setattr(copy, name, value)
    return copy
