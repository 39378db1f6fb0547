"""The requests that come in on a Play stream."""

from grpc import StatusCode

from cardhall.v1 import play_pb2 as pb
from cardhall_engine.api import actions
from cardhall_engine.live.room import Room
from cardhall_engine.live.viewer import Viewer
from cardhall_engine.reasons import refusal_from
from cardhall_games.errors import RulesError
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.limits import LONGEST_REQUEST_ID, RateLimiter, check_request_id
from cardhall_runtime.logs import log
from cardhall_runtime.metrics import REFUSALS

# A client that is refused for its rate so many times in a row isn't listening to the answers.
_MOST_IGNORED_WARNINGS = 50


class PlayReader:
    def __init__(self, room: Room, viewer: Viewer, player_id: str, rates: RateLimiter) -> None:
        self._room = room
        self._viewer = viewer
        self._player_id = player_id
        self._rates = rates
        self._warnings = 0

    async def read_all(self) -> None:
        while message := await self._viewer.stream.receive(pb.PlayRequest):
            match message.WhichOneof("action"):
                case "move":
                    self._viewer.reply(await self._answer(message.move))
                case "take_seat":
                    self._viewer.reply(await self._answer(message.take_seat))
                case "heartbeat":
                    self._rates.spend(self._player_id)
                    self._viewer.heard_heartbeat()
                case _:
                    raise AnyCall.BAD_REQUEST("after open, send only take_seat, move or heartbeat")

    async def _answer(self, request: pb.SubmitMoveRequest | pb.TakeSeatRequest) -> pb.Reply:
        try:
            return pb.Reply(request_id=request.request_id, receipt=await self._carry_out(request))
        except RulesError as error:
            refusal = refusal_from(error)
        except Refusal as error:
            refusal = error
        self._warnings += refusal.reason == AnyCall.RATE_LIMITED.name
        if refusal.code is StatusCode.UNAVAILABLE or self._warnings > _MOST_IGNORED_WARNINGS:
            raise refusal
        request_id = request.request_id[: LONGEST_REQUEST_ID + 1]
        REFUSALS.labels(refusal.reason).inc()
        log.debug("refused", table_id=self._room.id, request_id=request_id, reason=refusal.reason)
        on_wire = pb.Refusal(
            code=refusal.code_number,
            reason=refusal.reason,
            message=refusal.message,
            retry_after_ms=round(refusal.retry_after * 1000),
        )
        return pb.Reply(request_id=request_id, refusal=on_wire)

    async def _carry_out(
        self, request: pb.SubmitMoveRequest | pb.TakeSeatRequest
    ) -> pb.Receipt | None:
        self._rates.spend(self._player_id)
        self._warnings = 0
        check_request_id(request.request_id)
        if request.table_id not in ("", self._room.id):
            raise AnyCall.BAD_REQUEST("this stream is for another table: leave table_id out")
        if isinstance(request, pb.SubmitMoveRequest):
            return await actions.move_for_player(self._room, self._player_id, request)
        await actions.take_seat(self._room, self._player_id, request)
        return None
