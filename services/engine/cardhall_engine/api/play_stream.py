"""A Play stream: its opening, the requests that come in on it, and its end."""

import asyncio
from contextlib import suppress

from grpc import StatusCode

from cardhall.v1 import play_pb2 as pb
from cardhall.v1.cards_pb2 import Extras
from cardhall_engine.api import actions
from cardhall_engine.api.callers import PlayerCaller
from cardhall_engine.reasons import refusal_from
from cardhall_engine.sessions.session import TableSession
from cardhall_engine.sessions.streams import ViewerStreams
from cardhall_engine.sessions.viewer import Viewer
from cardhall_games.errors import RulesError
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Stream
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.limits import LONGEST_REQUEST_ID, RateLimiter, check_request_id
from cardhall_runtime.logs import log
from cardhall_runtime.metrics import REFUSALS

# After so many RATE_LIMITED replies in a row, the client can't be reading them, and is dropped.
_MOST_RATE_REFUSALS = 50
_ENDING_CODES = (StatusCode.UNAVAILABLE, StatusCode.UNAUTHENTICATED)
_OPEN_SECONDS = 30
_CLOSING_SECONDS = 1


class PlayStreams:
    """HAProxy resets a stream that ends while its client is still sending, which loses the status.

    So a refusal is also sent as a message, and the client gets a moment to finish.
    """

    def __init__(self, auth: Authenticator, streams: ViewerStreams) -> None:
        self._auth = auth
        self._streams = streams

    async def serve(self, stream: Stream) -> None:
        extras = Extras()  # filled in when the stream is opened
        try:
            await self._serve(stream, extras)
        except* Refusal as raised:
            refusal = raised.exceptions[0]
            if isinstance(refusal, Refusal) and refusal.code is not StatusCode.UNAVAILABLE:
                await self._send_ending(stream, _refusal_to_wire(refusal, stream, extras.phrases))
            raise

    async def _serve(self, stream: Stream, extras: Extras) -> None:
        player_id = await self._auth.player(stream)
        caller = PlayerCaller(player_id, stream, self._auth)
        with self._auth.streams.holding(player_id):
            opening = await _receive_open(stream)
            extras.CopyFrom(opening.extras)
            async with (
                self._streams.viewing(opening, stream, player_id) as (session, viewer),
                asyncio.TaskGroup() as tasks,
            ):
                reader = _RequestReader(session, viewer, caller, self._auth.rates)
                reading = tasks.create_task(reader.read_all())
                await viewer.write_all()
                if self._auth.behind_gateway:
                    await asyncio.wait([reading], timeout=_CLOSING_SECONDS)
                reading.cancel()

    async def _send_ending(self, stream: Stream, ending: pb.Refusal) -> None:
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await stream.send(pb.PlayResponse(ending=ending))
                while self._auth.behind_gateway and await stream.receive(pb.PlayRequest):
                    pass


async def _receive_open(stream: Stream) -> pb.WatchRequest:
    try:
        async with asyncio.timeout(_OPEN_SECONDS):
            first = await stream.receive(pb.PlayRequest)
    except TimeoutError:
        first = None
    if not (first and first.HasField("open")):
        raise AnyCall.BAD_REQUEST("the first request on a Play stream must be open")
    return first.open


def _refusal_to_wire(refusal: Refusal, stream: Stream, with_phrase: bool) -> pb.Refusal:
    return pb.Refusal(
        code=refusal.code_number,
        reason=refusal.reason,
        message=stream.language().say(refusal.message),
        retry_after_ms=round(refusal.retry_after * 1000),
        phrase=refusal.phrase if with_phrase else None,
    )


class _RequestReader:
    def __init__(
        self, session: TableSession, viewer: Viewer, caller: PlayerCaller, rates: RateLimiter
    ) -> None:
        self._session = session
        self._viewer = viewer
        self._caller = caller
        self._rates = rates
        self._rate_refusals = 0

    async def read_all(self) -> None:
        while message := await self._viewer.stream.receive(pb.PlayRequest):
            match message.WhichOneof("action"):
                case "move":
                    self._viewer.reply(await self._answer(message.move))
                case "take_seat":
                    self._viewer.reply(await self._answer(message.take_seat))
                case "heartbeat":
                    self._rates.spend(self._caller.id)
                    self._viewer.note_heartbeat_reply()
                case _:
                    raise AnyCall.BAD_REQUEST("after open, send only take_seat, move or heartbeat")

    async def _answer(self, request: pb.SubmitMoveRequest | pb.TakeSeatRequest) -> pb.Reply:
        try:
            return pb.Reply(request_id=request.request_id, receipt=await self._carry_out(request))
        except RulesError as error:
            refusal = refusal_from(error)
        except Refusal as error:
            refusal = error
        self._rate_refusals += refusal.reason == AnyCall.RATE_LIMITED.name
        if refusal.code in _ENDING_CODES or self._rate_refusals > _MOST_RATE_REFUSALS:
            raise refusal
        request_id = request.request_id[: LONGEST_REQUEST_ID + 1]
        REFUSALS.labels(refusal.reason).inc()
        log.debug(
            "refused", table_id=self._session.id, request_id=request_id, reason=refusal.reason
        )
        with_phrase = self._viewer.options.presentation.phrases
        sent = _refusal_to_wire(refusal, self._viewer.stream, with_phrase)
        return pb.Reply(request_id=request_id, refusal=sent)

    async def _carry_out(
        self, request: pb.SubmitMoveRequest | pb.TakeSeatRequest
    ) -> pb.Receipt | None:
        self._rates.spend(self._caller.id)
        self._rate_refusals = 0
        check_request_id(request.request_id)
        if request.table_id not in ("", self._session.id):
            raise AnyCall.BAD_REQUEST("this stream is for another table: leave table_id out")
        if isinstance(request, pb.SubmitMoveRequest):
            return await actions.move_for_player(self._session, self._caller, request)
        await actions.take_seat(self._session, self._caller, request)
        return None
