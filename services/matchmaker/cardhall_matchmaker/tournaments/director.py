"""Keeps tournaments moving: makes their tables, counts their results and starts their rounds.

Each pass compares the rows in the database with the matches in Redis, and does what is missing.
A table's id is stored before the table is made, and its result is counted by the transaction that
takes it out of play. So a pass may be killed anywhere, or be run by two replicas at once.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import select
from sqlalchemy.orm import Session

from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import (
    TABLE_STATUS_ABANDONED,
    TABLE_STATUS_PLAYING,
    TABLE_STATUS_WAITING,
    Table,
    TableSettings,
)
from cardhall.v1.tournaments_pb2 import TOURNAMENT_STATUS_BETWEEN_ROUNDS, TOURNAMENT_STATUS_PLAYING
from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.matches.stored import MATCHES, StoredMatch
from cardhall_matchmaker.matches.tables import FINAL_REFUSALS, Tables, plan_table
from cardhall_matchmaker.players.accounts import Participant, bot_participant
from cardhall_matchmaker.storage.jobs import LEASE_MS, log_failure
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.store import Transaction, batches
from cardhall_matchmaker.tournaments import queries, rounds
from cardhall_matchmaker.tournaments.results import count_result
from cardhall_matchmaker.tournaments.rows import BOT, Tournament, TournamentTable
from cardhall_matchmaker.tournaments.store import TournamentStore, lock_tournament, watch_key
from cardhall_matchmaker.tournaments.wakeups import DUE, wake_director
from cardhall_runtime.background import repeat
from cardhall_runtime.directing import LAPSE_MS, directed_key
from cardhall_runtime.errors import Refusal
from cardhall_runtime.leases import claim, release
from cardhall_runtime.logs import log

_POLL_SECONDS = 0.2
_SWEEP_SECONDS = 10
_FORGET_SECONDS = 60 * 60
_TABLES_AT_ONCE = 100
_IS_RUNNING = (Tournament.status == TOURNAMENT_STATUS_PLAYING) | (
    (Tournament.status == TOURNAMENT_STATUS_BETWEEN_ROUNDS) & Tournament.next_round_ms.is_not(None)
)
# Stands for a table that the engine refused, or that Redis lost. It counts for nobody.
_LOST = Match(table=Table(status=TABLE_STATUS_ABANDONED), end_time=Timestamp())


@dataclass(frozen=True)
class _Plan:
    table_id: str
    settings: TableSettings
    participants: list[Participant]


@dataclass(frozen=True)
class _Progress:
    """Where a running tournament stands."""

    to_make: list[_Plan]
    playing: list[str]  # ids of tables
    next_round_ms: int | None
    is_round_due: bool


class Director:
    def __init__(
        self,
        store: TournamentStore,
        tables: Tables,
        archive: Archive,
    ) -> None:
        self._store = store
        self._redis = store.redis
        self._tables = tables
        self._archive = archive
        self._needs_pass: dict[str, bool] = {}  # by code, for those that have a task here

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(repeat(self._sweep, every=_SWEEP_SECONDS))
            tasks.create_task(repeat(self._forget_old_requests, every=_FORGET_SECONDS))
            await repeat(lambda: self._start_due(tasks), every=_POLL_SECONDS)

    async def _sweep(self) -> None:
        """Finds tournaments whose wake-up was lost, in a crash or with Redis's data."""
        running = select(Tournament.code).where(_IS_RUNNING)
        tx = Transaction(self._redis)
        with suppress(Refusal):  # the database reports its own outage, once
            for code in await self._store.read(lambda session: session.scalars(running).all()):
                wake_director(tx, code)
            await tx.commit()

    async def _forget_old_requests(self) -> None:
        with suppress(Refusal):
            await self._store.forget_old_requests()

    async def _start_due(self, tasks: asyncio.TaskGroup) -> None:
        for member in await claim(self._redis.connection, DUE, lease_ms=LEASE_MS):
            if (code := member.decode()) not in self._needs_pass:
                tasks.create_task(self._direct(code))
            self._needs_pass[code] = True

    async def _direct(self, code: str) -> None:
        try:
            while self._needs_pass[code]:
                self._needs_pass[code] = False
                await self._run_pass(code)
        except Exception as error:
            log_failure(error, job="tournament")
        finally:
            del self._needs_pass[code]

    async def _run_pass(self, code: str) -> None:
        progress = await self._store.read(lambda session: _progress_of(session, code))
        if not progress:
            await release(self._redis.connection, DUE, code)
            # That may have removed the wake-up for a round that has just been started.
            if await self._store.read(lambda session: _progress_of(session, code)):
                await self._wake(code)
        elif progress.is_round_due:
            await self._store.write(lambda session: _start_round_if_due(session, code))
            self._needs_pass[code] = True
        elif progress.next_round_ms:
            await self._wake(code, progress.next_round_ms)
        else:
            ended = await self._ended_among(progress.playing)
            await self._record(code, ended)
            for plans in batches(progress.to_make, _TABLES_AT_ONCE):
                await self._make_tables(code, plans)
            await self._finish_pass(code, was_idle=not ended and not progress.to_make)

    async def _ended_among(self, table_ids: list[str]) -> dict[str, Match]:
        found = await self._archive.find_all(table_ids)
        ended = {table_id: it.match() for table_id, it in found.items() if it.has_ended}
        return ended | {table_id: _LOST for table_id in table_ids if table_id not in found}

    async def _make_tables(self, code: str, plans: list[_Plan]) -> None:
        """Those that are made are recorded even if others fail, since their clocks are running."""
        ids = [plan.table_id for plan in plans]
        # An earlier pass may have made one so long ago that only the archive has it.
        known = await self._archive.find_all(ids)
        await self._redis.transact(
            _store_plans, code, [p for p in plans if p.table_id not in known]
        )
        attempts = (self._make_table(table_id, known.get(table_id)) for table_id in ids)
        outcomes = await asyncio.gather(*attempts, return_exceptions=True)
        made = zip(ids, outcomes, strict=True)
        await self._record(code, {table_id: it for table_id, it in made if isinstance(it, Match)})
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome

    async def _make_table(self, table_id: str, known: StoredMatch | None) -> Match:
        if known and known.has_ended:
            return known.match()
        try:
            return Match(table=await self._tables.ensure_created(table_id))
        except Refusal as refusal:
            if refusal.code not in FINAL_REFUSALS:
                raise
            return _LOST

    async def _record(self, code: str, matches: Mapping[str, Match]) -> None:
        if matches:
            await self._store.write(lambda session: _record(session, code, matches))

    async def _finish_pass(self, code: str, *, was_idle: bool) -> None:
        """Tells the engine that the players can hear of their tables."""
        tx = Transaction(self._redis)
        tx.write("SET", directed_key(code), tx.now, "NX")
        tx.write("PEXPIRE", directed_key(code), LAPSE_MS)
        # A pass that died after its commit told nobody, and a seat won't wait for a heartbeat.
        if was_idle:
            notify_watchers(tx, watch_key(code))
        await tx.commit()

    async def _wake(self, code: str, at_ms: int = 0) -> None:
        tx = Transaction(self._redis)
        wake_director(tx, code, at_ms)
        await tx.commit()


def _progress_of(session: Session, code: str) -> _Progress | None:
    tournament = session.scalar(select(Tournament).where(Tournament.code == code, _IS_RUNNING))
    if not tournament:
        return None
    tables = queries.tables_in_play(session, tournament)
    waiting = [table for table in tables if table.status == TABLE_STATUS_WAITING]
    return _Progress(
        to_make=_plans_for(session, tournament, waiting) if waiting else [],
        playing=[table.id for table in tables if table.status == TABLE_STATUS_PLAYING],
        next_round_ms=tournament.next_round_ms,
        is_round_due=rounds.is_round_due(tournament),
    )


def _plans_for(
    session: Session, tournament: Tournament, tables: list[TournamentTable]
) -> list[_Plan]:
    people = {BOT: bot_participant(tournament.bot_level)}
    for number, entrant in queries.entrants_of(session, tournament).items():
        people[number] = Participant(entrant.player_id, entrant.name, entrant.bot)
    return [
        _Plan(
            each.id, tournament.settings_for(len(each.entrants)), [people[n] for n in each.entrants]
        )
        for each in tables
    ]


async def _store_plans(tx: Transaction, code: str, plans: list[_Plan]) -> None:
    stored = await tx.get_all(MATCHES, [plan.table_id for plan in plans])
    for plan, is_planned in zip(plans, stored, strict=True):
        if not is_planned:
            plan_table(tx, plan.table_id, plan.settings, plan.participants, tournament_code=code)


def _start_round_if_due(session: Session, code: str) -> None:
    tournament = lock_tournament(session, code)
    if rounds.is_round_due(tournament):
        rounds.start_round(session, tournament)


def _record(session: Session, code: str, matches: Mapping[str, Match]) -> None:
    """Notes that tables have been made, or have ended. Each is noted once."""
    tournament = lock_tournament(session, code)
    tables = queries.tables_in_play(session, tournament, only=list(matches))
    numbers = [number for table in tables for number in table.entrants]
    entrants = queries.entrants_of(session, tournament, only=numbers)
    for table in tables:
        match = matches[table.id]
        if match.HasField("end_time"):
            count_result(tournament, table, entrants, match)
            log.info("tournament result counted", table_id=table.id, round=table.round)
        else:
            table.status, table.commitment = TABLE_STATUS_PLAYING, match.table.commitment
