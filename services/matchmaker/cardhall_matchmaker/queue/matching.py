"""Turns a queue's tickets into tables."""

import asyncio
import secrets
from dataclasses import dataclass

from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.tables import new_table_id, plan_table
from cardhall_matchmaker.metrics import QUEUE_WAIT_SECONDS
from cardhall_matchmaker.players.accounts import bot_participant
from cardhall_matchmaker.queue.grouping import group
from cardhall_matchmaker.queue.tickets import TICKETS, Ticket, queue_key, save_ended
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction, batches
from cardhall_runtime.leases import now_ms

PASS_MS = 500

_AT_ONCE = 100  # a batch shares round trips to Redis, and other calls are served between batches
_shuffle = secrets.SystemRandom().shuffle


@dataclass(frozen=True)
class Matcher:
    """Two replicas may match a queue at once: only one of them can commit any given ticket."""

    store: MatchmakerStore
    engine: EngineClient

    async def run_pass(self, queue: str) -> None:
        [members] = await self.store.run(("SMEMBERS", queue_key(queue)))
        stored = await self.store.get_many(TICKETS, [each.decode() for each in members])
        stale_ids = [id_ for id_, each in stored.items() if not (each and each.waits_in(queue))]
        for ids in batches(stale_ids, _AT_ONCE):
            await asyncio.gather(*(self.store.transact(_drop_stale, queue, id_) for id_ in ids))
        if tickets := [each for each in stored.values() if each and each.waits_in(queue)]:
            for tables in batches(list(group(tickets, tickets[0].players, now_ms())), _AT_ONCE):
                await asyncio.gather(*map(self._seat, tables))

        async def schedule_next_pass(tx: Transaction) -> None:
            if members or await tx.read(("SCARD", queue_key(queue))) != [0]:
                Job.MATCH_QUEUE.schedule(tx, queue, after_ms=PASS_MS)
            else:
                Job.MATCH_QUEUE.cancel(tx, queue)

        await self.store.transact(schedule_next_pass)

    async def _seat(self, tickets: list[Ticket]) -> None:
        """Turn tickets into a table. If one has changed, the rest wait for the next pass."""
        settings = TableSettings(game=tickets[0].game, players=tickets[0].players, listed=True)
        if all(ticket.no_pauses for ticket in tickets):
            settings.bot_pause_ms = 0
        empty_seats = settings.players - len(tickets)
        checked = await self.engine.check(settings, [""] * empty_seats)
        participants = [ticket.participant for ticket in tickets]
        participants += map(bot_participant, checked.bot_levels)
        _shuffle(participants)

        tx, table_id = Transaction(self.store), new_table_id()
        ids = [ticket.participant.player_id for ticket in tickets]
        if await tx.get_all(TICKETS, ids) != tickets:
            return
        for ticket in tickets:
            ticket.table_id = table_id
            save_ended(tx, ticket)
        waiting = [TICKETS.key(id_) for id_ in ids]
        plan_table(tx, table_id, checked.settings, participants, rated=True, waiting=waiting)
        # A job creates the table, so that a slow engine doesn't slow the pass.
        Job.MAKE_TABLE.schedule(tx, table_id, after_ms=0)
        if await tx.commit():
            for ticket in tickets:
                QUEUE_WAIT_SECONDS.labels(ticket.game).observe((tx.now - ticket.joined_ms) / 1000)


async def _drop_stale(tx: Transaction, queue: str, player_id: str) -> None:
    ticket = await tx.get(TICKETS, player_id)
    if not (ticket and ticket.waits_in(queue)):
        tx.write("SREM", queue_key(queue), player_id)
