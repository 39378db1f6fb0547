"""Splits JSON Lines into objects, also where an editor has spread one over several lines."""

import re
from collections.abc import Iterator
from typing import TextIO

from cardhall_referee.json_input import PADDING

LONGEST_LINE = 1 << 20

_KEY = re.compile(r'"[^"]*"\s*:')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def split_objects(source: TextIO) -> Iterator[str]:
    """The text of each object, or of each line that is part of none, as soon as it is complete."""
    pending: list[str] = []  # the lines of an object that has not closed yet
    depth = size = 0
    skipping = False  # the rest of an object that was too long
    for line in _lines(source):
        if skipping and not line.startswith("{"):
            continue
        if pending and _starts_another_object(line, pending):
            yield from _unclosed(pending)
            pending = []
        if not pending:
            depth = size = 0
        pending.append(line)
        size += len(line)
        depth += _change_in_depth(line)
        is_open = depth > 0 and _may_continue(pending[0])
        skipping = is_open and size > LONGEST_LINE
        if skipping or not is_open:
            yield "\n".join(pending)
            pending = []
    yield from _unclosed(pending)


def _lines(source: TextIO) -> Iterator[str]:
    """The lines that aren't blank. One that is too long is cut off just past the limit."""
    while line := source.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            yield line
            while line and not line.endswith("\n"):
                line = source.readline(LONGEST_LINE)
        elif stripped := line.strip(PADDING):
            yield stripped


def _change_in_depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _may_continue(first_line: str) -> bool:
    return first_line.startswith("{") and first_line.endswith(("{", "[", ",", ":"))


def _starts_another_object(line: str, pending: list[str]) -> bool:
    if pending == ["{"]:
        return not _KEY.match(line)
    return line.startswith("{") and not (line == "{" and pending[-1].endswith(":"))


def _unclosed(lines: list[str]) -> list[str]:
    """An indented object that was cut off gets one error. Any other lines get an answer each."""
    return ["\n".join(lines)] if lines[:1] == ["{"] else lines
