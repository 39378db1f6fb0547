"""Matches, lobbies and leaders, fetched as the player moves down the list."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import NamedTuple

from cardhall.v1.matches_pb2 import Match
from cardhall_cli import requests
from cardhall_cli.listings import lobby_line, match_line
from cardhall_cli.text import counted
from cardhall_cli.tui.drawing.blocks import Block, text, wrapped
from cardhall_cli.tui.pages.menu import Menu, Row
from cardhall_cli.tui.session import Session

_AT_ONCE = 40


class Entry(NamedTuple):
    label: str
    about: str
    request: requests.Request | None = None


class ListPage(Menu[requests.Request]):
    def __init__(
        self, session: Session, heading: str, entries: AsyncIterator[Entry], if_none: str
    ) -> None:
        super().__init__(session, heading)
        self._entries, self._if_none = entries, if_none
        self._rows: list[Row] = []
        self._has_more = True

    async def live(self) -> None:
        await self._fetch()

    def preface(self, width: int) -> Block:
        if self._rows:
            return []
        return wrapped(text("One moment…" if self._has_more else self._if_none), width)

    def rows(self) -> Sequence[Row]:
        return self._rows + [Row("More…", self._fetch)] * (self._has_more and bool(self._rows))

    async def _fetch(self) -> None:
        fetched: list[Row] = []
        async for label, about, request in self._entries:
            fetched.append(Row(label, partial(self.close, request) if request else None, about))
            if len(fetched) == _AT_ONCE:
                break
        self._rows += fetched
        self._has_more = len(fetched) == _AT_ONCE


def unfinished(session: Session) -> ListPage:
    entries = _match_entries(session, session.client.unfinished_matches(), requests.Resume)
    return ListPage(session, "Resume a match", entries, "You have no unfinished match.")


def history(session: Session) -> ListPage:
    entries = _match_entries(session, session.client.history(), requests.Watch)
    return ListPage(session, "Your matches", entries, "You have not finished a match yet.")


def public_tables(session: Session) -> ListPage:
    async def entries() -> AsyncIterator[Entry]:
        async for lobby in session.client.public_lobbies():
            yield Entry("Join", lobby_line(lobby), requests.Join(lobby.code))
        async for entry in _match_entries(session, session.client.public_matches(), requests.Watch):
            yield entry._replace(label=f"Watch {entry.label}")

    return ListPage(session, "Public tables", entries(), "No table is public just now.")


def leaderboard(session: Session, game_id: str, name: str) -> ListPage:
    async def entries() -> AsyncIterator[Entry]:
        async for leader in session.client.leaderboard(game_id):
            player, rating = leader.player, leader.rating
            marks = ", bot" * player.bot + ", you" * (player.id == session.account.player.id)
            about = f"rating {rating.rating} after {counted(rating.matches, 'result')}{marks}"
            yield Entry(f"{leader.rank:>3} {player.name}", about)

    if_none = "Nobody has a rating yet. Matches from the queue are rated."
    return ListPage(session, f"{name}: leaderboard", entries(), if_none)


async def _match_entries(
    session: Session, matches: AsyncIterator[Match], request: Callable[[str], requests.Request]
) -> AsyncIterator[Entry]:
    names = {game.id: game.name async for game in session.client.games()}
    async for match in matches:
        game = match.table.settings.game
        about = match_line(match).removeprefix(match.table.id).replace(f"  {game}", "", 1)
        yield Entry(names.get(game, game), about.strip(), request(match.table.id))
