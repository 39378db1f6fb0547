"""QueueService."""

from dataclasses import dataclass

from cardhall.v1 import queue_pb2 as pb
from cardhall.v1.play_pb2 import Heartbeat
from cardhall.v1.table_pb2 import Reservation, TableSettings
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.entries import reservation, tables_of
from cardhall_matchmaker.matches.ratings import Skill
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import ACCOUNTS, own_account
from cardhall_matchmaker.queue.tickets import (
    TICKETS,
    Ticket,
    queue_key,
    save_waiting,
    withdraw_ticket,
)
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.news import News
from cardhall_matchmaker.storage.retries import mark_of
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.leases import now_ms

_BOTS_AFTER_SECONDS = 20
_LONGEST_WAIT_SECONDS = 24 * 60 * 60
_SECONDS_BETWEEN_REPORTS = 2


@dataclass(frozen=True)
class QueueServicer:
    auth: Authenticator
    hall: Hall
    news: News
    engine: Engine
    tables: Tables
    settings: MatchmakerSettings

    async def join_queue(self, request: pb.JoinQueueRequest, call: Call) -> pb.JoinQueueResponse:
        me = await self.auth.player(call)
        bots_after = _bots_after(request)
        asked = TableSettings(game=request.game, players=request.players)
        table = (await self.engine.check(asked, [] if bots_after is None else [""])).settings

        async def join(tx: Transaction) -> Ticket:
            await tx.look(TICKETS.read(me), ACCOUNTS.read(me), tables_of(me).size)
            old = await tx.get(TICKETS, me)
            if old and not old.is_new(mark_of(me, request)):
                return old
            await self.tables.admit(tx, me)
            account = await own_account(tx, me)
            mu = account.skills.get(table.game, Skill()).mu
            ticket = Ticket(account.sitter, table.game, table.players, mu, tx.now, bots_after)
            ticket.no_pauses = request.no_pauses
            ticket.marks = old.marks if old else [mark_of(me, request)]
            if old and old.is_waiting:
                ticket.take_place_of(old)
            save_waiting(tx, ticket, life_ms=self._life_ms)
            return ticket

        return pb.JoinQueueResponse(ticket=await self._shown(await self.hall.transact(join)))

    async def watch_ticket(self, request: pb.WatchTicketRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        pace = min(self.settings.heartbeat_seconds, _SECONDS_BETWEEN_REPORTS, self._life_ms / 3000)
        heartbeat = Heartbeat(interval_ms=round(pace * 1000))
        with self.auth.streams.holding(me), self.news.watching(TICKETS.key(me)) as wait_for_news:
            while True:
                ticket = await self._kept_alive(me)
                shown = await self._shown(ticket)
                await stream.send(pb.WatchTicketResponse(ticket=shown, heartbeat=heartbeat))
                if ticket.table_id:
                    return
                if not await wait_for_news(pace):
                    await self.auth.player(stream)

    async def leave_queue(self, request: pb.LeaveQueueRequest, call: Call) -> pb.LeaveQueueResponse:
        me = await self.auth.player(call)
        ticket = await self.hall.transact(lambda tx: withdraw_ticket(tx, me, mark_of(me, request)))
        return pb.LeaveQueueResponse(reservation=await self._seat_of(ticket) if ticket else None)

    @property
    def _life_ms(self) -> int:
        return round(self.settings.ticket_seconds * 1000)

    async def _kept_alive(self, player_id: str) -> Ticket:
        stored, _ = await self.hall.run(
            TICKETS.read(player_id), ("PEXPIRE", TICKETS.key(player_id), self._life_ms, "GT")
        )
        if not stored or (ticket := TICKETS.format.load(stored)).withdrawn:
            raise Reason.NO_TICKET("your ticket was withdrawn or has expired: join the queue again")
        return ticket

    async def _shown(self, ticket: Ticket) -> pb.Ticket:
        [waiting] = await self.hall.run(("SCARD", queue_key(ticket.queue)))
        return pb.Ticket(
            game=ticket.game,
            players=ticket.players,
            waited_ms=min(max(now_ms() - ticket.joined_ms, 0), 2**31 - 1),
            waiting=max(waiting, 1),
            bots_after_seconds=ticket.bots_after_seconds,
            reservation=await self._seat_of(ticket),
        )

    async def _seat_of(self, ticket: Ticket) -> Reservation | None:
        if not ticket.table_id:
            return None
        return reservation(await self.tables.made(ticket.table_id), ticket.sitter.player_id)


def _bots_after(request: pb.JoinQueueRequest) -> int | None:
    if not 0 <= request.bots_after_seconds <= _LONGEST_WAIT_SECONDS:
        raise AnyCall.BAD_REQUEST(f"the wait for bots must be 0 to {_LONGEST_WAIT_SECONDS} seconds")
    if request.no_bots:
        return None
    chosen = request.HasField("bots_after_seconds")
    return request.bots_after_seconds if chosen else _BOTS_AFTER_SECONDS
