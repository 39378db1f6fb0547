"""What callers do to a table, whether they ask on a stream or in a call of its own."""

import time

from cardhall.v1 import play_pb2 as pb
from cardhall_engine.bots.passes import Pass
from cardhall_engine.live.room import Decide, Room
from cardhall_engine.metrics import MOVE_SECONDS
from cardhall_engine.storage import Request
from cardhall_engine.table import chat, seats, turns
from cardhall_engine.table.draft import Change
from cardhall_engine.table.model import Table
from cardhall_engine.table.seats import require_seat
from cardhall_runtime.leases import now_ms


async def take_seat(room: Room, player_id: str, request: pb.TakeSeatRequest) -> None:
    def decide(table: Table) -> Change | None:
        seat = require_seat(table, player_id)
        return seats.take_seat(table, seat, request.commitment, request.randomness, now_ms())

    await room.change(decide, Request.of(player_id, request.request_id, "sit"))


async def leave(room: Room, player_id: str, request: pb.LeaveTableRequest) -> None:
    await room.change(
        lambda table: seats.leave(table, require_seat(table, player_id), now_ms()),
        Request.of(player_id, request.request_id, "leave"),
    )


async def say(room: Room, player_id: str, request: pb.SendChatRequest) -> None:
    await room.change(
        lambda table: chat.say(table, require_seat(table, player_id), request.text, now_ms()),
        Request.of(player_id, request.request_id, f"say {request.text}"),
    )


async def move_for_player(room: Room, player_id: str, request: pb.SubmitMoveRequest) -> pb.Receipt:
    def decide(table: Table) -> Change:
        return turns.player_moves(table, require_seat(table, player_id), request, now_ms())

    return await _move(room, decide, player_id, request)


async def move_for_bot(room: Room, granted: Pass, request: pb.SubmitMoveRequest) -> pb.Receipt:
    def decide(table: Table) -> Change:
        granted.require_unspent(table)
        return turns.bot_moves(table, granted.seat, request, now_ms())

    return await _move(room, decide, f"bot {granted.seat} {granted.prompt_id}", request)


async def _move(
    room: Room, decide: Decide, caller: str, request: pb.SubmitMoveRequest
) -> pb.Receipt:
    started = time.perf_counter()
    content = f"move {request.prompt_id} {request.out_of_time} {request.move.SerializeToString()!r}"
    outcome = await room.change(decide, Request.of(caller, request.request_id, content))
    MOVE_SECONDS.observe(time.perf_counter() - started)
    return pb.Receipt(step=outcome.step, move=outcome.move)
