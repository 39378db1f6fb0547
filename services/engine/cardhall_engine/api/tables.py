"""TableService."""

from cardhall.v1 import play_pb2 as pb
from cardhall.v1.table_pb2 import Update
from cardhall_engine.api import actions
from cardhall_engine.api.callers import PlayerCaller
from cardhall_engine.api.hosting import ENTRIES_FOR_A_REQUEST, HostingCalls
from cardhall_engine.api.paging import page_of
from cardhall_engine.api.play_stream import PlayStreams
from cardhall_engine.api.previews import preview
from cardhall_engine.api.records import record_of
from cardhall_engine.api.steps import list_steps
from cardhall_engine.bots.hints import Hints
from cardhall_engine.bots.tokens import PREFIX, BotToken, BotTokenSigner
from cardhall_engine.bots.turns import BotTurns
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.sessions.streams import ViewerStreams
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.model import Table
from cardhall_engine.table.seats import require_not_excluded, require_seat, seat_of_viewer
from cardhall_engine.table.turns import describe_move, require_turn
from cardhall_engine.updates.builder import UpdateBuilder
from cardhall_engine.updates.events import PastEvents
from cardhall_engine.updates.visibility import ViewOptions
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call, Stream
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_wire.moves import move_to_wire, read_sent_move
from cardhall_wire.presentation import Presentation


class TableServicer(HostingCalls):
    def __init__(
        self,
        auth: Authenticator,
        signer: BotTokenSigner,
        storage: TableStore,
        sessions: SessionRegistry,
        streams: ViewerStreams,
        hints: Hints,
        bot_turns: BotTurns,
        absent_ms: int,
    ) -> None:
        super().__init__(auth, storage, sessions, absent_ms)
        self._signer = signer
        self._streams = streams
        self._hints = hints
        self._bot_turns = bot_turns
        self._plays = PlayStreams(auth, streams)

    async def play(self, stream: Stream) -> None:
        await self._plays.serve(stream)

    async def watch(self, request: pb.WatchRequest, stream: Stream) -> None:
        player_id = await self._auth.player(stream)
        with self._auth.streams.holding(player_id):
            async with self._streams.viewing(request, stream, player_id) as (_, viewer):
                await viewer.write_all()

    async def take_seat(self, request: pb.TakeSeatRequest, call: Call) -> pb.TakeSeatResponse:
        caller = await self._caller(call)
        with self._sessions.open(request.table_id) as session:
            await actions.take_seat(session, caller, request)
            table = await session.cached()
        how = Presentation.of(request.extras, call.language())
        options = ViewOptions(table.seat_of(caller.id), presentation=how)
        return pb.TakeSeatResponse(update=UpdateBuilder(table).update(options))

    async def submit_move(self, request: pb.SubmitMoveRequest, call: Call) -> pb.SubmitMoveResponse:
        caller = await self._player_or_bot(call, request.table_id)
        with self._sessions.open(request.table_id) as session:
            if isinstance(caller, PlayerCaller):
                receipt = await actions.move_for_player(session, caller, request)
            elif caller.hint_for:
                raise AnyCall.BAD_TOKEN("this token may only give a hint")
            else:
                self._bot_turns.note_answer(caller)
                receipt = await actions.move_for_bot(session, caller, request)
        return pb.SubmitMoveResponse(receipt=receipt)

    async def get_view(self, request: pb.GetViewRequest, call: Call) -> pb.GetViewResponse:
        caller = await self._player_or_bot(call, request.table_id)
        table = await self._sessions.current(request.table_id)
        if isinstance(caller, BotToken):
            caller.require_current(table)
        seat = caller.seat if isinstance(caller, BotToken) else seat_of_viewer(table, caller.id)
        how = Presentation.of(request.extras, call.language())
        options = ViewOptions(seat, request.legal_moves, request.suggestion, how)
        return pb.GetViewResponse(update=UpdateBuilder(table).update(options))

    async def list_legal_moves(
        self, request: pb.ListLegalMovesRequest, call: Call
    ) -> pb.ListLegalMovesResponse:
        player_id = await self._auth.player(call)
        table = await self._sessions.current(request.table_id)
        seat = require_seat(table, player_id)
        is_asked = seat in table.awaited
        moves = list(table.game.moves(table.state, seat)) if is_asked else []
        page, token = page_of(len(moves), request.page_size, request.page_token, of=table.prompt_id)
        return pb.ListLegalMovesResponse(
            moves=map(move_to_wire, moves[page]),
            next_page_token=token,
            prompt_id=table.prompt_id if is_asked else "",
        )

    async def preview_move(
        self, request: pb.PreviewMoveRequest, call: Call
    ) -> pb.PreviewMoveResponse:
        player_id = await self._auth.player(call)
        table = await self._sessions.current(request.table_id)
        seat = require_seat(table, player_id)
        require_turn(table, seat)
        move = read_sent_move(table.game, request.move)
        how = Presentation.of(request.extras, call.language())
        return preview(table, seat, move, how, partial=request.partial)

    async def list_events(self, request: pb.ListEventsRequest, call: Call) -> pb.ListEventsResponse:
        player_id = await self._auth.player(call)
        table = await self._sessions.current(request.table_id)
        seat = seat_of_viewer(table, player_id)
        log = f"{request.table_id}{len(table.take_backs) or ''}"  # a take-back rewrites its end
        page, token = page_of(table.sequence, request.page_size, request.page_token, of=log)
        entries = await self._storage.entries(table, page.start + 1, page.stop)
        options = ViewOptions(seat, presentation=Presentation.of(request.extras, call.language()))
        seen = [
            PastEvents(entry.events, table, sequence).for_viewer(options)
            for sequence, entry in enumerate(entries, page.start + 1)
        ]
        events = Update.FromString(b"".join(seen)).events
        return pb.ListEventsResponse(events=events, next_page_token=token)

    async def get_hint(self, request: pb.GetHintRequest, call: Call) -> pb.GetHintResponse:
        player_id = await self._auth.player(call)
        table = await self._sessions.current(request.table_id)
        seat = require_seat(table, player_id)
        moves = await self._hints.ask(table, seat, call.language())
        return pb.GetHintResponse(
            move=moves[0].move,
            description=moves[0].description,
            prompt_id=table.prompt_id,
            moves=moves,
        )

    async def give_hint(self, request: pb.GiveHintRequest, call: Call) -> pb.GiveHintResponse:
        token = self._bot(call, request.table_id)
        table = await self._sessions.current(request.table_id)
        token.require_current(table)
        if not token.hint_for:
            raise AnyCall.BAD_TOKEN("this token is for a move, not a hint")
        moves = request.moves or [pb.HintedMove(move=request.move)]
        for hinted in moves:
            move = read_sent_move(table.game, hinted.move)
            describe_move(table, token.seat, move)  # refuses an illegal one
            hinted.move.CopyFrom(move_to_wire(move))
        await self._hints.forward(token.hint_for, moves)
        return pb.GiveHintResponse()

    async def send_chat(self, request: pb.SendChatRequest, call: Call) -> pb.SendChatResponse:
        caller = await self._caller(call)
        with self._sessions.open(request.table_id) as session:
            await actions.say(session, caller, request)
        return pb.SendChatResponse()

    async def leave_table(self, request: pb.LeaveTableRequest, call: Call) -> pb.LeaveTableResponse:
        caller = await self._caller(call)
        with self._sessions.open(request.table_id) as session:
            await actions.leave(session, caller, request)
        return pb.LeaveTableResponse()

    async def get_record(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        table = await self._for_reading_whole_log(call, request.table_id)
        return pb.GetRecordResponse(record=await record_of(table, self._storage))

    async def list_steps(self, request: pb.ListStepsRequest, call: Call) -> pb.ListStepsResponse:
        table = await self._for_reading_whole_log(call, request.table_id)
        how = Presentation.of(request.extras, call.language())
        return await list_steps(table, self._storage, request, how)

    async def _for_reading_whole_log(self, call: Call, table_id: str) -> Table:
        player_id = await self._auth.player(call)
        table = await self._sessions.current(table_id)
        require_not_excluded(table, player_id)
        self._auth.rates.spend(player_id, table.sequence // ENTRIES_FOR_A_REQUEST)
        return table

    async def _player_or_bot(self, call: Call, table_id: str) -> PlayerCaller | BotToken:
        if call.bearer().startswith(PREFIX):
            return self._bot(call, table_id)
        return await self._caller(call)

    async def _caller(self, call: Call) -> PlayerCaller:
        return PlayerCaller(await self._auth.player(call), call, self._auth)

    def _bot(self, call: Call, table_id: str) -> BotToken:
        token = call.bearer()
        try:
            return self._signer.read(token, table_id)
        except Refusal:
            self._auth.count_wrong_token(call)
            raise
