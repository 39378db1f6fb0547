"""What callers do to a table, whether they ask on a stream or in a call of its own."""

import time
from collections.abc import Awaitable

from cardhall.v1 import play_pb2 as pb
from cardhall_engine.api.callers import PlayerCaller
from cardhall_engine.bots.tokens import BotToken
from cardhall_engine.metrics import MOVE_SECONDS
from cardhall_engine.sessions.session import TableSession
from cardhall_engine.storage.tables import RequestKey, RequestResult
from cardhall_engine.table import chat, seats, turns
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms


async def take_seat(
    session: TableSession, caller: PlayerCaller, request: pb.TakeSeatRequest
) -> None:
    def decide(table: Table, seat: Seat) -> Change | None:
        return seats.take_seat(table, seat, request.commitment, request.randomness, now_ms())

    await caller.change(session, decide, request.request_id, "sit")


async def leave(session: TableSession, caller: PlayerCaller, request: pb.LeaveTableRequest) -> None:
    def decide(table: Table, seat: Seat) -> Change | None:
        return seats.leave(table, seat, now_ms())

    await caller.change(session, decide, request.request_id, "leave")


async def say(session: TableSession, caller: PlayerCaller, request: pb.SendChatRequest) -> None:
    def decide(table: Table, seat: Seat) -> Change:
        return chat.say(table, seat, request.text, now_ms())

    await caller.change(session, decide, request.request_id, f"say {request.text}")


async def move_for_player(
    session: TableSession, caller: PlayerCaller, request: pb.SubmitMoveRequest
) -> pb.Receipt:
    def decide(table: Table, seat: Seat) -> Change:
        return turns.player_moves(table, seat, request, now_ms())

    return await _receipt(caller.change(session, decide, request.request_id, _content(request)))


async def move_for_bot(
    session: TableSession, token: BotToken, request: pb.SubmitMoveRequest
) -> pb.Receipt:
    def decide(table: Table) -> Change:
        token.require_current(table)
        return turns.bot_moves(table, token.seat, request, now_ms())

    bot = f"bot {token.seat} {token.prompt_id}"
    asked = RequestKey.of(bot, request.request_id, _content(request))
    return await _receipt(session.change(decide, asked))


def _content(request: pb.SubmitMoveRequest) -> str:
    return f"move {request.prompt_id} {request.out_of_time} {request.move.SerializeToString()!r}"


async def _receipt(moving: Awaitable[RequestResult]) -> pb.Receipt:
    started = time.perf_counter()
    result = await moving
    MOVE_SECONDS.observe(time.perf_counter() - started)
    return pb.Receipt(step=result.step, move=result.move)
