"""A matching pass over one queue."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from cardhall.v1.table_pb2 import TableSettings
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.tables import new_table_id, plan_table
from cardhall_matchmaker.metrics import QUEUE_WAIT_SECONDS
from cardhall_matchmaker.players.accounts import bot_sitter
from cardhall_matchmaker.queue.grouping import group
from cardhall_matchmaker.queue.tickets import TICKETS, Ticket, queue_key, save_done
from cardhall_matchmaker.storage.chores import Chore
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_runtime.leases import now_ms

Item = TypeVar("Item")

PASS_MS = 500

_AT_ONCE = 100
_shuffle = secrets.SystemRandom().shuffle


class Matcher:
    """Passes may overlap at two replicas: only one of them can take any ticket."""

    def __init__(self, hall: Hall, engine: Engine) -> None:
        self._hall = hall
        self._engine = engine

    async def run_pass(self, queue: str) -> None:
        [members] = await self._hall.run(("SMEMBERS", queue_key(queue)))
        tickets, strays = [], []
        async for id_, ticket in self._hall.readable(TICKETS, [each.decode() for each in members]):
            if ticket and ticket.waits_in(queue):
                tickets.append(ticket)
            else:
                strays.append(id_)
        await _in_waves(partial(self._drop_stray, queue), strays)
        if tickets:
            await _in_waves(self._seat, list(group(tickets, tickets[0].players, now_ms())))

        async def plan_next(tx: Transaction) -> None:
            if members or await tx.look(("SCARD", queue_key(queue))) != [0]:
                Chore.MATCH_QUEUE.schedule(tx, queue, after_ms=PASS_MS)
            else:
                Chore.MATCH_QUEUE.cancel(tx, queue)

        await self._hall.transact(plan_next)

    async def _drop_stray(self, queue: str, player_id: str) -> None:
        async def drop(tx: Transaction) -> None:
            ticket = await tx.get(TICKETS, player_id)
            if not (ticket and ticket.waits_in(queue)):
                tx.write("SREM", queue_key(queue), player_id)

        await self._hall.transact(drop)

    async def _seat(self, tickets: list[Ticket]) -> None:
        """Turn tickets into a table. If one has changed, the rest wait for the next pass."""
        settings = TableSettings(game=tickets[0].game, players=tickets[0].players, listed=True)
        if all(ticket.no_pauses for ticket in tickets):
            settings.bot_pause_ms = 0
        empty_seats = settings.players - len(tickets)
        checked = await self._engine.check(settings, [""] * empty_seats)
        sitters = [*(each.sitter for each in tickets), *map(bot_sitter, checked.bot_levels)]
        _shuffle(sitters)

        tx, table_id = Transaction(self._hall), new_table_id()
        ids = [ticket.sitter.player_id for ticket in tickets]
        await tx.look(*map(TICKETS.read, ids))
        if [await tx.get(TICKETS, id_) for id_ in ids] != tickets:
            return
        for ticket in tickets:
            ticket.table_id = table_id
            save_done(tx, ticket)
        waiting = [TICKETS.key(id_) for id_ in ids]
        plan_table(tx, table_id, checked.settings, sitters, rated=True, waiting=waiting)
        # The next sweep makes it, so that a slow engine doesn't slow the pass.
        Chore.MAKE_TABLE.schedule(tx, table_id, after_ms=0)
        if await tx.commit():
            for ticket in tickets:
                QUEUE_WAIT_SECONDS.labels(ticket.game).observe((tx.now - ticket.joined_ms) / 1000)


async def _in_waves(do: Callable[[Item], Awaitable[None]], items: Sequence[Item]) -> None:
    """A wave shares its round trips to Redis, and other calls are served between waves."""
    for start in range(0, len(items), _AT_ONCE):
        await asyncio.gather(*map(do, items[start : start + _AT_ONCE]))
