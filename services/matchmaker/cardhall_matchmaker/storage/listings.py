"""Lists that are read a page at a time, and that keep their order while they change."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol

from cardhall_matchmaker.storage.hall import Command, Hall, Shelf, Transaction, Value, hall_key
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.limits import page_size

_MOST_EXAMINED = 2000


class PageRequest(Protocol):
    page_size: int
    page_token: str


@dataclass(frozen=True)
class Page(Generic[Value]):
    values: list[Value]
    next_token: str


class Listing:
    """Ids, each under a figure such as a time, highest first."""

    def __init__(self, *name: str) -> None:
        self.key = hall_key("list", *name)
        self.size: Command = "ZCARD", self.key

    def add(self, tx: Transaction, figure: int, id_: str) -> None:
        tx.write("ZADD", self.key, 0, _line(figure, id_))

    def remove(self, tx: Transaction, figure: int, id_: str) -> None:
        tx.write("ZREM", self.key, _line(figure, id_))

    def remove_below(self, tx: Transaction, figure: int) -> None:
        tx.write("ZREMRANGEBYLEX", self.key, "-", "(" + _line(max(figure, 0), ""))

    def count_above(self, figure: int) -> Command:
        return "ZLEXCOUNT", self.key, "[" + _line(figure + 1, ""), "+"

    async def ids(self, hall: Hall) -> list[str]:
        [lines] = await hall.run(("ZRANGE", self.key, 0, -1))
        return [_id_in(line.decode()) for line in lines]

    async def page(
        self, hall: Hall, shelf: Shelf[Value], asked: PageRequest, wanted: Callable[[Value], bool]
    ) -> Page[Value]:
        """A page is short, yet not the last, only if very many lines in a row were unwanted."""
        size, last = page_size(asked.page_size), self._line_in(asked.page_token)
        values: list[Value] = []
        at_once = max(size + 1, 50)
        for _ in range(_MOST_EXAMINED // at_once):
            start = f"({last}" if last else "+"
            [found] = await hall.run(
                ("ZRANGE", self.key, start, "-", "BYLEX", "REV", "LIMIT", 0, at_once)
            )
            lines = [line.decode() for line in found]
            stored = {
                id_: value async for id_, value in hall.readable(shelf, [*map(_id_in, lines)])
            }
            for line in lines:
                value = stored.get(_id_in(line))
                if value is not None and wanted(value):
                    if len(values) == size:
                        return Page(values, self._token_for(last))
                    values.append(value)
                last = line
            if len(lines) < at_once:
                return Page(values, "")
        return Page(values, self._token_for(last))

    def _token_for(self, line: str) -> str:
        return f"{line}.{hashlib.sha256(f'{self.key} {line}'.encode()).hexdigest()[:12]}"

    def _line_in(self, token: str) -> str:
        line = token.rpartition(".")[0]
        if token and token != self._token_for(line):
            raise AnyCall.BAD_PAGE_TOKEN(
                "that page token is not from this list: leave it empty to start at the first page"
            )
        return line


def _line(figure: int, id_: str) -> str:
    return f"{figure:012x}.{id_}"


def _id_in(line: str) -> str:
    return line.partition(".")[2]
