"""Splits JSON Lines into objects, also where an editor has spread one over several lines."""

import re
from collections.abc import Iterator
from typing import TextIO

from cardhall_referee.saved_text import nesting, strip_padding

LONGEST_LINE = 1 << 20

_KEY = re.compile(r'"[^"]*"\s*:')


def split_objects(source: TextIO) -> Iterator[str]:
    """One text for each object or unusable line, as soon as it is whole."""
    begun: list[str] = []
    depth = size = 0
    for line in _lines(source):
        if begun and (size > LONGEST_LINE or _starts_another(line, begun)):
            yield from _unfinished(begun)
            begun = []
        if not begun:
            depth = size = 0
        begun.append(line)
        size += len(line)
        depth += [0, *nesting(line)][-1]
        if depth <= 0 or not _opens_object(begun[0]):
            yield "\n".join(begun)
            begun = []
    yield from _unfinished(begun)


def _lines(source: TextIO) -> Iterator[str]:
    """The lines that aren't blank. One past the limit is cut short, just past it."""
    while line := source.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = source.readline(LONGEST_LINE)
        if len(line) > LONGEST_LINE or (line := strip_padding(line)):
            yield line


def _opens_object(line: str) -> bool:
    return line.startswith("{") and line.endswith(("{", "[", ",", ":"))


def _starts_another(line: str, begun: list[str]) -> bool:
    if begun == ["{"]:
        return not _KEY.match(line)
    return line.startswith("{") and not (line == "{" and begun[-1].endswith(":"))


def _unfinished(lines: list[str]) -> list[str]:
    """An indented object that was cut off is one mistake; otherwise each line is its own."""
    return ["\n".join(lines)] if lines[:1] == ["{"] else lines
