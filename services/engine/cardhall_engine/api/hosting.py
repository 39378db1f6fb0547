"""The calls of TableService that only a table among friends allows."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from cardhall.v1 import hosting_pb2 as pb
from cardhall_engine.api.callers import PlayerCaller
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table import hosts, latecomers, pauses, take_backs
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_games.moves import Seat
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.leases import now_ms

ENTRIES_FOR_A_REQUEST = 50  # reading a long log counts as many requests


class _Request(Protocol):
    table_id: str
    request_id: str

    def SerializeToString(self) -> bytes: ...


class _LogNeedsReading(Exception):
    def __init__(self, table: Table, seat: Seat) -> None:
        self.table, self.seat = table, seat


class HostingCalls:
    def __init__(
        self, auth: Authenticator, storage: TableStore, sessions: SessionRegistry, absent_ms: int
    ) -> None:
        self._auth = auth
        self._storage = storage
        self._sessions = sessions
        self._absent_ms = absent_ms

    async def pause_table(self, request: pb.PauseTableRequest, call: Call) -> pb.PauseTableResponse:
        await self._change(request, call, lambda table, seat: pauses.pause(table, seat, now_ms()))
        return pb.PauseTableResponse()

    async def resume_table(
        self, request: pb.ResumeTableRequest, call: Call
    ) -> pb.ResumeTableResponse:
        await self._change(request, call, lambda table, seat: pauses.resume(table, seat, now_ms()))
        return pb.ResumeTableResponse()

    async def give_seat_to_bot(
        self, request: pb.GiveSeatToBotRequest, call: Call
    ) -> pb.GiveSeatToBotResponse:
        def decide(table: Table, seat: Seat) -> Change | None:
            session = self._sessions.find(request.table_id)
            connected = session.presence.seats if session else set()
            return hosts.give_seat_to_bot(
                table, seat, request.seat, now_ms(), connected=connected, absent_ms=self._absent_ms
            )

        await self._change(request, call, decide)
        return pb.GiveSeatToBotResponse()

    async def end_match(self, request: pb.EndMatchRequest, call: Call) -> pb.EndMatchResponse:
        await self._change(
            request, call, lambda table, seat: hosts.end_match(table, seat, now_ms())
        )
        return pb.EndMatchResponse()

    async def change_host(self, request: pb.ChangeHostRequest, call: Call) -> pb.ChangeHostResponse:
        await self._change(
            request, call, lambda table, seat: hosts.hand_over(table, seat, request.seat, now_ms())
        )
        return pb.ChangeHostResponse()

    async def update_table(
        self, request: pb.UpdateTableRequest, call: Call
    ) -> pb.UpdateTableResponse:
        await self._change(
            request, call, lambda table, seat: hosts.change_settings(table, seat, request, now_ms())
        )
        return pb.UpdateTableResponse()

    async def answer_join(self, request: pb.AnswerJoinRequest, call: Call) -> pb.AnswerJoinResponse:
        await self._change(
            request, call, lambda table, seat: latecomers.answer(table, seat, request, now_ms())
        )
        return pb.AnswerJoinResponse()

    async def take_back_move(
        self, request: pb.TakeBackMoveRequest, call: Call
    ) -> pb.TakeBackMoveResponse:
        rewinds: dict[str, take_backs.Rewind | None] = {}  # by the table's version

        def decide(table: Table, seat: Seat) -> Change:
            take_backs.require_may_take_back(table)
            if table.version not in rewinds:
                raise _LogNeedsReading(table, seat)
            return take_backs.take_back(table, seat, rewinds[table.version], now_ms())

        while True:  # bots may move while the log is read, but they soon wait for the player
            try:
                await self._change(request, call, decide)
            except _LogNeedsReading as needed:
                rewinds[needed.table.version] = await self._rewind(needed.table, needed.seat)
            else:
                return pb.TakeBackMoveResponse()

    async def _rewind(self, table: Table, seat: Seat) -> take_backs.Rewind | None:
        self._auth.rates.spend(table.seats[seat].player_id, table.sequence // ENTRIES_FOR_A_REQUEST)
        log = await self._storage.entries(table, 1, table.sequence)
        if len(log) != table.sequence or log[-1].tag != table.entry_tag:
            return None  # another take-back came first, so this version is past
        return await asyncio.to_thread(take_backs.find_rewind, table, seat, log)

    async def _change(
        self, request: _Request, call: Call, decide: Callable[[Table, Seat], Change | None]
    ) -> None:
        caller = PlayerCaller(await self._auth.player(call), call, self._auth)
        content = f"{type(request).__name__} {request.SerializeToString()!r}"
        with self._sessions.open(request.table_id) as session:
            await caller.change(session, decide, request.request_id, content)
