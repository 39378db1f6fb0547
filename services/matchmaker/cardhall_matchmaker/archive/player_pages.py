"""A player's results, ratings over time and opponents, summed from the archive's seats."""

import re
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from cardhall.v1 import matches_pb2 as pb
from cardhall_matchmaker.archive.tables import load_summary, matches, seats
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.players.name_index import find_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.indexes import PageRequest, bad_page_token
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import quoted
from cardhall_runtime.limits import page_size

MOST_RATING_POINTS = 200

Condition = sa.ColumnElement[bool]
Query = sa.Select[*tuple[Any, ...]]


def seats_of(player_id: str, viewer_id: str, game: str = "") -> Condition:
    """The player's seats that the viewer may know of."""
    return sa.and_(
        seats.c.player_id == player_id,
        *([] if player_id == viewer_id else [seats.c.public]),
        *([seats.c.game == game] if game else []),
    )


async def find_player(store: MatchmakerStore, id_or_name: str) -> Account:
    account = await find_account(Transaction(store), id_or_name)
    if account.banned:
        raise Reason.NO_SUCH_PLAYER(
            "no player is called {typed}: check the spelling", typed=quoted(id_or_name)
        )
    return account


@dataclass(frozen=True)
class PlayerPages:
    store: MatchmakerStore
    database: Database

    async def page(self, player: str, viewer_id: str) -> pb.GetPlayerPageResponse:
        account = await find_player(self.store, player)
        own = seats_of(account.id, viewer_id)
        async with self.database.reading() as sql:
            totals = (await sql.execute(_results_by_game(own))).all()
            points = (await sql.execute(_rating_history(own))).all()
        games = {
            game: pb.GameResults(
                game=game, matches=count, wins=wins, mean_place=place, mean_total=total
            )
            for game, count, wins, place, total in totals
        }
        for game, skill in account.skills.items():
            results = games.setdefault(game, pb.GameResults(game=game))
            results.rating.CopyFrom(skill.to_message(game))
        for game, table_id, ended_ms, rating in points:
            results = games.setdefault(game, pb.GameResults(game=game))
            point = results.rating_history.add(rating=rating, table_id=table_id)
            point.time.FromMilliseconds(ended_ms)
        return pb.GetPlayerPageResponse(
            player=account.player,
            games=sorted(games.values(), key=lambda each: (-each.matches, each.game)),
            public_only=account.id != viewer_id,
        )

    async def opponents(
        self, player: str, viewer_id: str, game: str, asked: PageRequest
    ) -> pb.ListOpponentsResponse:
        account = await find_player(self.store, player)
        size, prefix = page_size(asked.page_size), f"{account.id}.{game}@"
        token = re.fullmatch(rf"{re.escape(prefix)}([0-9]{{1,9}})", asked.page_token)
        if asked.page_token and not token:
            raise bad_page_token()
        start = int(token[1]) if token else 0
        query = _opponents(seats_of(account.id, viewer_id, game)).offset(start).limit(size + 1)
        async with self.database.reading() as sql:
            rows = (await sql.execute(query)).all()
            names = await self._names(sql, {r.player_id: r.table_id for r in rows if r.player_id})
        opponents = [
            pb.Opponent(
                player_id=row.player_id,
                name=names.get(row.player_id, ""),
                bot_level=row.bot_level,
                wins=row.wins,
                losses=row.losses,
                ties=row.ties,
            )
            for row in rows[:size]
        ]
        next_token = f"{prefix}{start + size}" if len(rows) > size else ""
        return pb.ListOpponentsResponse(opponents=opponents, next_page_token=next_token)

    async def _names(self, sql: AsyncConnection, met_at: dict[str, str]) -> dict[str, str]:
        """By id. A guest who has expired has the name that they had at that table."""
        accounts = await self.store.get_many(ACCOUNTS, list(met_at))
        names = {id_: account.name for id_, account in accounts.items() if account}
        if table_ids := [table_id for id_, table_id in met_at.items() if id_ not in names]:
            query = sa.select(matches.c.summary).where(matches.c.table_id.in_(table_ids))
            for summary in await sql.scalars(query):
                for occupant in load_summary(summary).match().table.occupants:
                    names.setdefault(occupant.player_id, occupant.name)
        return names


def _results_by_game(own: Condition) -> Query:
    return (
        sa.select(
            seats.c.game,
            sa.func.count(),
            sa.func.count().filter(seats.c.place == 1),
            sa.cast(sa.func.avg(seats.c.place), sa.Double),
            sa.cast(sa.func.avg(seats.c.total), sa.Double),
        )
        .where(own, seats.c.place.is_not(None))
        .group_by(seats.c.game)
    )


def _rating_history(own: Condition) -> Query:
    """Each game's rated matches are cut into even runs, and the last of each run is taken."""
    order = seats.c.ended_ms, seats.c.table_id
    run = sa.func.ntile(MOST_RATING_POINTS).over(partition_by=seats.c.game, order_by=order)
    rated = (
        sa.select(seats.c.game, *order, seats.c.rating, run.label("run"))
        .where(own, seats.c.rating.is_not(None))
        .subquery()
    )
    order_rated = rated.c.ended_ms, rated.c.table_id
    next_run = sa.func.lead(rated.c.run).over(partition_by=rated.c.game, order_by=order_rated)
    runs = sa.select(rated, next_run.label("next_run")).subquery()
    return (
        sa.select(runs.c.game, runs.c.table_id, runs.c.ended_ms, runs.c.rating)
        .where(runs.c.run.is_distinct_from(runs.c.next_run))
        .order_by(runs.c.run)
    )


def _opponents(own: Condition) -> Query:
    other = seats.alias("other")
    who = other.c.player_id, other.c.bot_level
    return (
        sa.select(
            *who,
            sa.func.count().filter(seats.c.place < other.c.place).label("wins"),
            sa.func.count().filter(seats.c.place > other.c.place).label("losses"),
            sa.func.count().filter(seats.c.place == other.c.place).label("ties"),
            sa.func.max(other.c.table_id).label("table_id"),
        )
        .join_from(
            seats, other, (other.c.table_id == seats.c.table_id) & (other.c.seat != seats.c.seat)
        )
        .where(own, seats.c.place.is_not(None), other.c.place.is_not(None))
        .where(sa.func.coalesce(*who).is_not(None))
        .group_by(*who)
        .order_by(sa.func.count().desc(), sa.func.coalesce(*who))
    )
