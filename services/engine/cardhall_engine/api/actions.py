"""What callers do to a table, whether they ask on a stream or in a call of its own."""

import time
from collections.abc import Awaitable

from cardhall.v1 import play_pb2 as pb
from cardhall_engine.api.callers import Caller
from cardhall_engine.bots.passes import Pass
from cardhall_engine.live.room import Room
from cardhall_engine.metrics import MOVE_SECONDS
from cardhall_engine.storage import Outcome, Request
from cardhall_engine.table import chat, seats, turns
from cardhall_engine.table.draft import Change
from cardhall_engine.table.model import Table
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms


async def take_seat(room: Room, caller: Caller, request: pb.TakeSeatRequest) -> None:
    def decide(table: Table, seat: Seat) -> Change | None:
        return seats.take_seat(table, seat, request.commitment, request.randomness, now_ms())

    await caller.change(room, decide, request.request_id, "sit")


async def leave(room: Room, caller: Caller, request: pb.LeaveTableRequest) -> None:
    def decide(table: Table, seat: Seat) -> Change | None:
        return seats.leave(table, seat, now_ms())

    await caller.change(room, decide, request.request_id, "leave")


async def say(room: Room, caller: Caller, request: pb.SendChatRequest) -> None:
    def decide(table: Table, seat: Seat) -> Change:
        return chat.say(table, seat, request.text, now_ms())

    await caller.change(room, decide, request.request_id, f"say {request.text}")


async def move_for_player(room: Room, caller: Caller, request: pb.SubmitMoveRequest) -> pb.Receipt:
    def decide(table: Table, seat: Seat) -> Change:
        return turns.player_moves(table, seat, request, now_ms())

    return await _receipt(caller.change(room, decide, request.request_id, _content(request)))


async def move_for_bot(room: Room, granted: Pass, request: pb.SubmitMoveRequest) -> pb.Receipt:
    def decide(table: Table) -> Change:
        granted.require_unspent(table)
        return turns.bot_moves(table, granted.seat, request, now_ms())

    bot = f"bot {granted.seat} {granted.prompt_id}"
    asked = Request.of(bot, request.request_id, _content(request))
    return await _receipt(room.change(decide, asked))


def _content(request: pb.SubmitMoveRequest) -> str:
    return f"move {request.prompt_id} {request.out_of_time} {request.move.SerializeToString()!r}"


async def _receipt(moving: Awaitable[Outcome]) -> pb.Receipt:
    started = time.perf_counter()
    outcome = await moving
    MOVE_SECONDS.observe(time.perf_counter() - started)
    return pb.Receipt(step=outcome.step, move=outcome.move)
