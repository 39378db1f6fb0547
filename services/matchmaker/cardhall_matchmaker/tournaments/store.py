"""Transactions on tournaments and seasons, and telling every replica what they changed."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from cardhall.v1.tournaments_pb2 import TOURNAMENT_STATUS_PLAYING
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction, matchmaker_key
from cardhall_matchmaker.tournaments.queries import no_such_tournament
from cardhall_matchmaker.tournaments.rounds import update_status
from cardhall_matchmaker.tournaments.rows import DoneRequest, Season, Tournament
from cardhall_matchmaker.tournaments.wakeups import wake_director
from cardhall_runtime.leases import now_ms
from cardhall_runtime.settings import DAY

Result = TypeVar("Result")
Subject = TypeVar("Subject", Tournament, Season)

_MOST_CLASHES = 5
_EXTRA_SECONDS = 15  # to draw up a late round of the largest tournament, on a busy machine
_CHANGED = "changed tournaments"  # a key of `Session.info`


def watch_key(code: str) -> str:
    return matchmaker_key("tournament", code)


def lock_tournaments(session: Session, condition: ColumnElement[bool]) -> list[Tournament]:
    """Every change to a tournament's rows begins here. Lock tournaments before seasons."""
    query = select(Tournament).where(condition).order_by(Tournament.id).with_for_update()
    tournaments = list(session.scalars(query))
    for tournament in tournaments:
        tournament.version = secrets.token_hex(8)
    session.info.setdefault(_CHANGED, []).extend(tournaments)
    return tournaments


def lock_tournament(session: Session, code: str) -> Tournament:
    if not (found := lock_tournaments(session, Tournament.code == code)):
        raise no_such_tournament(code)
    return found[0]


def shared_task(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
    """For callers to await through a shield. If all are cancelled, asyncio won't log its error."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda task: task.cancelled() or task.exception())
    return task


def in_session(connection: Connection, work: Callable[[Session], Result]) -> Result:
    """The rows that `work` read can still be read afterwards."""
    with Session(connection) as session:
        result = work(session)
        for tournament in session.info.get(_CHANGED, ()):
            update_status(session, tournament)
        session.flush()
        return result


@dataclass(frozen=True)
class TournamentStore:
    database: Database
    redis: MatchmakerStore

    async def read(self, work: Callable[[Session], Result]) -> Result:
        async with self.database.reading() as sql:
            return await sql.run_sync(in_session, work)

    async def write(self, work: Callable[[Session], Result]) -> Result:
        # Two replicas may add the same request, code or name at once. The second then finds it.
        for _ in range(_MOST_CLASHES):
            with suppress(IntegrityError):
                return await self._write(work)
        return await self._write(work)

    async def write_once(
        self,
        request_hash: bytes,
        kind: type[Subject],
        change: Callable[[Session], Subject],
        answer: Callable[[Session, Subject], Result],
    ) -> Result:
        """`change` is skipped if the request has been done. `answer` is given what it changed."""

        def write(session: Session) -> Result:
            if done := session.get(DoneRequest, request_hash):
                return answer(session, session.get_one(kind, done.subject_id))
            done = DoneRequest(hash=request_hash, subject_id=0, done_ms=now_ms())
            session.add(done)
            session.flush()  # which makes a simultaneous retry wait for this transaction
            subject = change(session)
            session.flush()
            done.subject_id = subject.id
            return answer(session, subject)

        # A caller who hangs up must not cut it off between its commit and its notices.
        return await asyncio.shield(shared_task(self.write(write)))

    async def forget_old_requests(self) -> None:
        old = delete(DoneRequest).where(DoneRequest.done_ms < now_ms() - DAY * 1000)
        await self.write(lambda session: session.execute(old))

    async def _write(self, work: Callable[[Session], Result]) -> Result:
        def noting_changes(session: Session) -> tuple[Result, list[Tournament]]:
            return work(session), session.info.get(_CHANGED, [])

        async with self.database.writing(extra_seconds=_EXTRA_SECONDS) as sql:
            result, changed = await sql.run_sync(in_session, noting_changes)
        # If this is lost, watchers catch up at a heartbeat, and the director at its next sweep.
        tx = Transaction(self.redis)
        for tournament in changed:
            notify_watchers(tx, watch_key(tournament.code))
            if tournament.status == TOURNAMENT_STATUS_PLAYING or tournament.next_round_ms:
                wake_director(tx, tournament.code, tournament.next_round_ms or 0)
        await tx.commit()
        return result
