"""Sorted indexes of ids, for lists that clients read a page at a time."""

import hashlib
import re
from collections.abc import Callable
from typing import Protocol

from cardhall_matchmaker.storage.script import RedisCommand
from cardhall_matchmaker.storage.store import (
    Collection,
    MatchmakerStore,
    Transaction,
    Value,
    matchmaker_key,
)
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.limits import page_size

_MOST_EXAMINED = 2000
_MEMBER = re.compile(r"([0-9a-f]{12})\.([!-~]+)")

Position = tuple[int, str]  # a score and an id


class PageRequest(Protocol):
    page_size: int
    page_token: str


class SortedIndex:
    """Ids in order of a score, such as a time or a rating.

    Redis holds each as the text `SCORE.ID`, sorted alphabetically. A page token names the last of
    these that was read, so pages neither skip nor repeat an id while others are added.
    """

    def __init__(self, *name: str) -> None:
        self.key = matchmaker_key("list", *name)
        self.size: RedisCommand = "ZCARD", self.key

    def add(self, tx: Transaction, score: int, id_: str) -> None:
        tx.write("ZADD", self.key, 0, _member(score, id_))

    def remove(self, tx: Transaction, score: int, id_: str) -> None:
        tx.write("ZREM", self.key, _member(score, id_))

    def remove_below(self, tx: Transaction, score: int) -> None:
        tx.write("ZREMRANGEBYLEX", self.key, "-", "(" + _member(max(score, 0), ""))

    def count_above(self, score: int) -> RedisCommand:
        return "ZLEXCOUNT", self.key, "[" + _member(score + 1, ""), "+"

    async def ids(self, store: MatchmakerStore) -> list[str]:
        [members] = await store.run(("ZRANGE", self.key, 0, -1))
        return [_id_in(member.decode()) for member in members]

    async def page(
        self,
        store: MatchmakerStore,
        collection: Collection[Value],
        asked: PageRequest,
        wanted: Callable[[Value], bool] = lambda _: True,
    ) -> tuple[list[Value], str]:
        """The wanted values, highest score first, and the next page's token if there is one.

        A page stops short after `_MOST_EXAMINED` ids, so that a rare filter can't make it slow.
        """
        size, last = page_size(asked.page_size), self._member_in(asked.page_token)
        values: list[Value] = []
        at_once = max(size + 1, 50)
        for _ in range(_MOST_EXAMINED // at_once):
            start = f"({last}" if last else "+"
            [found] = await store.run(
                ("ZRANGE", self.key, start, "-", "BYLEX", "REV", "LIMIT", 0, at_once)
            )
            members = [member.decode() for member in found]
            stored = await store.get_many(collection, [*map(_id_in, members)])
            for member in members:
                value = stored.get(_id_in(member))
                if value is not None and wanted(value):
                    if len(values) == size:
                        return values, self._token_for(last)
                    values.append(value)
                last = member
            if len(members) < at_once:
                return values, ""
        return values, self._token_for(last)

    def token_at(self, position: Position) -> str:
        return self._token_for(_member(*position))

    def position_in(self, token: str) -> Position | None:
        """The last that was read, or None for the first page."""
        if not token:
            return None
        if not (member := _MEMBER.fullmatch(self._member_in(token))):
            raise bad_page_token()
        return int(member[1], 16), member[2]

    def _token_for(self, member: str) -> str:
        return f"{member}.{hashlib.sha256(f'{self.key} {member}'.encode()).hexdigest()[:12]}"

    def _member_in(self, token: str) -> str:
        member = token.rpartition(".")[0]
        if token and token != self._token_for(member):
            raise bad_page_token()
        return member


def bad_page_token() -> Refusal:
    return AnyCall.BAD_PAGE_TOKEN(
        "that page token is not from this list: leave it empty to start at the first page"
    )


def _member(score: int, id_: str) -> str:
    return f"{score:012x}.{id_}"


def _id_in(member: str) -> str:
    return member.partition(".")[2]
