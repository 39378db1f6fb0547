"""QueueService."""

from dataclasses import dataclass

from cardhall.v1 import queue_pb2 as pb
from cardhall.v1.play_pb2 import Heartbeat
from cardhall.v1.table_pb2 import Reservation, TableSettings
from cardhall_matchmaker.admission import Admission
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.ratings import Skill
from cardhall_matchmaker.matches.tables import Tables, reads_for_seating
from cardhall_matchmaker.players.accounts import active_account
from cardhall_matchmaker.queue.tickets import (
    TICKETS,
    Ticket,
    queue_key,
    save_waiting,
    withdraw_ticket,
)
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.notifier import ChangeNotifier
from cardhall_matchmaker.storage.retries import hash_request
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.leases import now_ms

_BOTS_AFTER_SECONDS = 20
_LONGEST_WAIT_SECONDS = 24 * 60 * 60
_REPORT_SECONDS = 2  # the longest gap between the messages that a waiting player gets


@dataclass(frozen=True)
class QueueServicer:
    auth: Authenticator
    admission: Admission
    store: MatchmakerStore
    notifier: ChangeNotifier
    engine: EngineClient
    tables: Tables
    settings: MatchmakerSettings

    async def join_queue(self, request: pb.JoinQueueRequest, call: Call) -> pb.JoinQueueResponse:
        me = await self.auth.player(call)
        bots_after = _bots_after(request)
        asked = TableSettings(game=request.game, players=request.players)
        table = (await self.engine.check(asked, [] if bots_after is None else [""])).settings

        async def join(tx: Transaction) -> Ticket:
            await tx.read(TICKETS.get_command(me), *reads_for_seating(me))
            old = await tx.get(TICKETS, me)
            if old and not old.is_new(hash_request(me, request)):
                return old
            if not (old and old.is_waiting):
                self.admission.check(call)
            await self.tables.check_limit(tx, me)
            account = await active_account(tx, me)
            mu = account.skills.get(table.game, Skill()).mu
            ticket = Ticket(account.participant, table.game, table.players, mu, tx.now, bots_after)
            ticket.no_pauses = request.no_pauses
            ticket.request_hashes = old.request_hashes if old else [hash_request(me, request)]
            if old and old.is_waiting:
                ticket.keep_position_of(old)
            save_waiting(tx, ticket, life_ms=self._life_ms)
            return ticket

        return pb.JoinQueueResponse(ticket=await self._to_message(await self.store.transact(join)))

    async def watch_ticket(self, request: pb.WatchTicketRequest, stream: Stream) -> None:
        me = await self.auth.player(stream)
        interval = min(self.settings.heartbeat_seconds, _REPORT_SECONDS, self._life_ms / 3000)
        heartbeat = Heartbeat(interval_ms=round(interval * 1000))
        key = TICKETS.key(me)
        with self.auth.streams.holding(me), self.notifier.watching(key) as wait_for_change:
            while True:
                ticket = await self._renew_ticket(me)
                message = await self._to_message(ticket)
                await stream.send(pb.WatchTicketResponse(ticket=message, heartbeat=heartbeat))
                if ticket.table_id:
                    return
                if not await wait_for_change(interval):
                    await self.auth.player(stream)

    async def leave_queue(self, request: pb.LeaveQueueRequest, call: Call) -> pb.LeaveQueueResponse:
        me = await self.auth.player(call)
        ticket = await self.store.transact(withdraw_ticket, me, hash_request(me, request))
        return pb.LeaveQueueResponse(reservation=await self._reservation_for(ticket))

    @property
    def _life_ms(self) -> int:
        return round(self.settings.ticket_seconds * 1000)

    async def _renew_ticket(self, player_id: str) -> Ticket:
        stored, _ = await self.store.run(
            TICKETS.get_command(player_id), ("PEXPIRE", TICKETS.key(player_id), self._life_ms, "GT")
        )
        if not (ticket := TICKETS.decode(stored)) or ticket.withdrawn:
            raise Reason.NO_TICKET("your ticket was withdrawn or has expired: join the queue again")
        return ticket

    async def _to_message(self, ticket: Ticket) -> pb.Ticket:
        [waiting] = await self.store.run(("SCARD", queue_key(ticket.queue)))
        return pb.Ticket(
            game=ticket.game,
            players=ticket.players,
            waited_ms=min(max(now_ms() - ticket.joined_ms, 0), 2**31 - 1),
            waiting=max(waiting, 1),
            bots_after_seconds=ticket.bots_after_seconds,
            reservation=await self._reservation_for(ticket),
        )

    async def _reservation_for(self, ticket: Ticket | None) -> Reservation | None:
        if not (ticket and ticket.table_id):
            return None
        return await self.tables.reservation(ticket.table_id, ticket.participant.player_id)


def _bots_after(request: pb.JoinQueueRequest) -> int | None:
    if not 0 <= request.bots_after_seconds <= _LONGEST_WAIT_SECONDS:
        raise AnyCall.BAD_REQUEST(
            "the wait for bots must be 0 to {most} seconds", most=_LONGEST_WAIT_SECONDS
        )
    if request.no_bots:
        return None
    chosen = request.HasField("bots_after_seconds")
    return request.bots_after_seconds if chosen else _BOTS_AFTER_SECONDS
