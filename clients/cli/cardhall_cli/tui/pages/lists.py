"""Matches, lobbies and leaders, fetched as the player moves down the list."""

from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial

from cardhall.v1.games_pb2 import Game
from cardhall.v1.matches_pb2 import Match
from cardhall_cli.listings import lobby_line, match_summary, own_lobby_summary
from cardhall_cli.requests import Join, Request, Tournament, Watch
from cardhall_cli.text import applicable, counted
from cardhall_cli.tournaments import is_entered, is_over, progress_line
from cardhall_cli.tui.drawing.lines import Block, text, wrapped
from cardhall_cli.tui.pages.menu import Menu, Row
from cardhall_cli.tui.session import Session
from cardhall_cli.unfinished import Unfinished, request_for, unfinished_of

_BATCH_SIZE = 40

Items = AsyncIterator[tuple[str, str, Request | None]]  # label, description, and what Enter does


class ListPage(Menu[Request]):
    def __init__(self, session: Session, heading: str, items: Items, if_none: str) -> None:
        super().__init__(session, heading)
        self._items, self._if_none = items, if_none
        self._rows: list[Row] = []
        self._has_more = True

    async def while_open(self) -> None:
        await self._fetch()

    def draw_intro(self, width: int) -> Block:
        message = "One moment…" if self._has_more else self._if_none
        return [] if self._rows else wrapped(text(message), width)

    def rows(self) -> Sequence[Row]:
        if self._rows and self._has_more:
            return [*self._rows, Row("More…", self._fetch)]
        return self._rows

    async def _fetch(self) -> None:
        fetched: list[Row] = []
        async for label, about, request in self._items:
            fetched.append(Row(label, partial(self.close, request) if request else None, about))
            if len(fetched) == _BATCH_SIZE:
                break
        self._rows += fetched
        self._has_more = len(fetched) == _BATCH_SIZE


def unfinished(session: Session) -> ListPage:
    async def items() -> Items:
        names = await _game_names(session)
        for each in await unfinished_of(session.client, session.account.player.id):
            yield *describe(each, names), request_for(each)

    return ListPage(session, "Resume a match", items(), "You have no unfinished match.")


def describe(each: Unfinished, names: Mapping[str, str]) -> tuple[str, str]:
    """Its game, out of `names` by id, and a few words about it."""
    if isinstance(each, Match):
        game, about = each.table.settings.game, "  ".join(match_summary(each))
    else:
        game, about = each.settings.game, own_lobby_summary(each)
    return names.get(game, game), about


def history(session: Session) -> ListPage:
    items = _match_items(session, session.client.history())
    return ListPage(session, "Your matches", items, "You have not finished a match yet.")


def public_tables(session: Session) -> ListPage:
    async def items() -> Items:
        async for lobby in session.client.public_lobbies():
            yield "Join", lobby_line(lobby), Join(lobby.code)
        async for game, about, watch in _match_items(session, session.client.public_matches()):
            yield f"Watch {game}", about, watch

    return ListPage(session, "Public tables", items(), "No table is public just now.")


def tournaments(session: Session) -> ListPage:
    async def items() -> Items:
        names = await _game_names(session)
        async for each in session.client.my_tournaments():
            game = names.get(each.settings.table.game, each.settings.table.game)
            plays = not is_over(each) and is_entered(
                await session.client.tournament(each.code, brief=True)
            )
            yield each.settings.name or game, progress_line(each), Tournament(each.code, plays)

    if_none = "You are in no tournament. To make one, run: cardhall tournament create --help"
    return ListPage(session, "Your tournaments", items(), if_none)


def leaderboard(session: Session, game: Game) -> ListPage:
    async def items() -> Items:
        async for leader in session.client.leaderboard(game.id):
            player, rating = leader.player, leader.rating
            about = f"rating {rating.rating} after {counted(rating.matches, 'result')}"
            marks = applicable({"bot": player.bot, "you": player.id == session.account.player.id})
            yield f"{leader.rank:>3} {player.name}", ", ".join([about, *marks]), None

    if_none = "Nobody has a rating yet. Matches from the queue are rated."
    return ListPage(session, f"{game.name}: leaderboard", items(), if_none)


async def _match_items(session: Session, matches: AsyncIterator[Match]) -> Items:
    names = await _game_names(session)
    async for match in matches:
        yield *describe(match, names), Watch(match.table.id)


async def _game_names(session: Session) -> dict[str, str]:
    return {game.id: game.name async for game in session.client.games()}
