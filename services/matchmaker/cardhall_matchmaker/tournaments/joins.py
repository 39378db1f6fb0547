"""Enters players. Those who wait to join one tournament share a transaction, as a crowd may."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from weakref import WeakValueDictionary

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments.limits import MOST_ENTRANTS, MOST_UNFINISHED
from cardhall_matchmaker.tournaments.messages import describe
from cardhall_matchmaker.tournaments.rounds import require_not_over, update_status
from cardhall_matchmaker.tournaments.rows import OVER, DoneRequest, Entrant, Tournament
from cardhall_matchmaker.tournaments.store import TournamentStore, lock_tournament, shared_task
from cardhall_runtime.errors import Refusal
from cardhall_runtime.leases import now_ms

Requests = dict[bytes, Participant]  # by the request's hash
Outcome = tuple[pb.Tournament, dict[bytes, Refusal]]

_LARGEST_BATCH = 200


class Joins:
    def __init__(self, store: TournamentStore) -> None:
        self._store = store
        self._waiting: dict[str, tuple[Requests, asyncio.Task[Outcome]]] = {}
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def join(self, code: str, request_hash: bytes, player: Participant) -> pb.Tournament:
        if code not in self._waiting:
            batch: Requests = {}
            self._waiting[code] = batch, shared_task(self._write(code, batch))
        batch, written = self._waiting[code]
        batch[request_hash] = player
        if len(batch) == _LARGEST_BATCH:
            del self._waiting[code]
        tournament, refusals = await asyncio.shield(written)
        if request_hash in refusals:
            raise refusals[request_hash]
        return tournament

    async def _write(self, code: str, batch: Requests) -> Outcome:
        async with self._turns.setdefault(code, asyncio.Lock()):
            if len(batch) < _LARGEST_BATCH:
                del self._waiting[code]
            return await self._store.write(lambda session: _join_all(session, code, batch))


def _join_all(session: Session, code: str, batch: Requests) -> Outcome:
    tournament = lock_tournament(session, code)
    done = set(session.scalars(select(DoneRequest.hash).where(DoneRequest.hash.in_(batch))))
    entry_list = _EntryList(session, tournament, [each.player_id for each in batch.values()])
    refusals = {}
    for request_hash, player in batch.items():
        if request_hash not in done:
            try:
                entry_list.add(player)
                session.add(
                    DoneRequest(hash=request_hash, subject_id=tournament.id, done_ms=now_ms())
                )
            except Refusal as refusal:
                refusals[request_hash] = refusal
    update_status(session, tournament)
    return describe(session, tournament), refusals


class _EntryList:
    """What decides whether these players may join, read for all of them at once."""

    def __init__(self, session: Session, tournament: Tournament, ids: Collection[str]) -> None:
        self._session, self._tournament = session, tournament
        here, theirs = Entrant.tournament_id == tournament.id, Entrant.player_id.in_(ids)
        self._count = session.scalar(select(func.max(Entrant.number)).where(here)) or 0
        entrants = session.scalars(select(Entrant).where(here, theirs))
        self._entrants = {each.player_id: each for each in entrants}
        self._unfinished = defaultdict[str, list[str]](list)
        entered = select(Entrant.player_id, Tournament.code).join_from(Entrant, Tournament)
        is_on = Entrant.status == pb.ENTRANT_STATUS_ACTIVE, Tournament.status.not_in(OVER)
        for player_id, code in session.execute(entered.where(theirs, *is_on)):
            self._unfinished[player_id].append(code)

    def add(self, player: Participant) -> None:
        entrant = self._entrants.get(player.player_id)
        if entrant and entrant.status == pb.ENTRANT_STATUS_REMOVED:
            raise Reason.REMOVED_BY_ORGANISER("an organiser removed you from this tournament")
        if entrant and (entrant.status == pb.ENTRANT_STATUS_ACTIVE or self._tournament.is_over):
            return
        require_not_over(self._tournament)
        if len(codes := self._unfinished[player.player_id]) >= MOST_UNFINISHED:
            raise Reason.TOO_MANY_TOURNAMENTS(
                "you are in {count} unfinished tournaments: leave one, such as {code}",
                count=len(codes),
                code=codes[0],
                retry_after=60,
            )
        entrant = entrant or self._new_entrant(player.player_id)
        entrant.name, entrant.bot = player.name, player.bot
        entrant.status = pb.ENTRANT_STATUS_ACTIVE

    def _new_entrant(self, player_id: str) -> Entrant:
        if self._count >= MOST_ENTRANTS:
            raise Reason.TOURNAMENT_FULL(
                "this tournament is full: it takes {most} entrants", most=MOST_ENTRANTS
            )
        self._count += 1
        entrant = Entrant(
            tournament_id=self._tournament.id, number=self._count, player_id=player_id
        )
        self._session.add(entrant)
        self._entrants[player_id] = entrant
        return entrant
