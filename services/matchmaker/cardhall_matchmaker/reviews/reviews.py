"""A review's life: a player starts it, and a job drives it until it is made and kept."""

import re

from cardhall.v1.internal_pb2 import StoredReview
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import no_such_match
from cardhall_matchmaker.players.accounts import ACCOUNTS
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.reviews.stored import (
    LONGEST_IN_REDIS_MS,
    REVIEWS,
    PackedReview,
    keep_in_redis,
    read_review,
    write_review,
)
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.quotas import Quota
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_text.text import Text

_TABLE_ID = re.compile(r"[a-z0-9]{8,32}")
_WAIT_FOR_WORKERS_MS = 500
_GIVE_UP_MS = 600_000  # since the last progress
_KEEP_MS = LONGEST_IN_REDIS_MS  # if there is no database to take it
_KEEP_FAULTY_MS = 120_000
_TOO_MANY = Text.of("you have asked for many reviews: ask again in {seconds:# second|# seconds}")


class Reviews:
    def __init__(
        self, store: MatchmakerStore, database: Database, engine: EngineClient, per_hour: int
    ) -> None:
        self._store = store
        self._database = database
        self._engine = engine
        self._quota = Quota("reviews", per_hour, 3600, Reason.TOO_MANY_REVIEWS, _TOO_MANY)

    async def find_or_start(self, table_id: str, player_id: str) -> StoredReview:
        if not _TABLE_ID.fullmatch(table_id):
            raise no_such_match(table_id)
        # Redis first, since a review leaves it only once SQL has it.
        packed = await self._store.get(REVIEWS, f"{table_id}.{player_id}")
        if not packed and self._database.is_configured:
            async with self._database.reading() as sql:
                packed = await read_review(sql, table_id, player_id)
        return packed.unpack() if packed else await self._start(table_id, player_id)

    async def advance(self, tx: Transaction, review_id: str) -> None:
        """One run of the job. Every step of it is safe to repeat."""
        table_id, _, player_id = review_id.partition(".")
        packed = await tx.get(REVIEWS, review_id)
        account = await self._store.get(ACCOUNTS, player_id)
        if not (packed and account):
            _forget(tx, review_id)
        elif not (before := packed.unpack().review).ready:
            latest = await self._engine.advance_review(table_id, player_id)
            if latest.review == before:
                Job.REVIEW.schedule(tx, review_id, after_ms=_WAIT_FOR_WORKERS_MS)
            else:
                _note_progress(tx, review_id, latest)
        elif before.unjudged or not self._database.is_configured:
            Job.REVIEW.cancel(tx, review_id)
        else:
            async with self._database.writing() as sql:
                is_written = await write_review(sql, table_id, player_id, packed)
            if is_written:
                _forget(tx, review_id)

    async def _start(self, table_id: str, player_id: str) -> StoredReview:
        review_id = f"{table_id}.{player_id}"
        await self._quota.spend(self._store, player_id)
        try:
            started = await self._engine.advance_review(table_id, player_id)
        except Refusal:
            await self._quota.refund(self._store, player_id)
            raise

        async def note(tx: Transaction) -> None:
            tx.needs_free_memory = True
            if await tx.get(ACCOUNTS, player_id) and not await tx.get(REVIEWS, review_id):
                _note_progress(tx, review_id, started)

        await self._store.transact(note)
        return started


def _note_progress(tx: Transaction, review_id: str, stored: StoredReview) -> None:
    review = stored.review
    keep_ms = _KEEP_FAULTY_MS if review.unjudged else _KEEP_MS if review.ready else _GIVE_UP_MS
    keep_in_redis(tx, review_id, PackedReview.of(stored), keep_ms)
    Job.REVIEW.schedule(tx, review_id, after_ms=0)


def _forget(tx: Transaction, review_id: str) -> None:
    tx.remove(REVIEWS, review_id)
    Job.REVIEW.cancel(tx, review_id)
