"""InternalService."""

from contextlib import suppress

from cardhall.v1 import internal_pb2 as pb
from cardhall.v1.matches_pb2 import Turn
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.reviews import Reviews
from cardhall_engine.bots.turns import BotTurns
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.settings import EngineSettings
from cardhall_engine.storage.erasure import erase_player
from cardhall_engine.storage.tables import RequestKey, TableStore
from cardhall_engine.table.clock import stop
from cardhall_engine.table.creation import new_table, resolve_bot_level, resolve_settings
from cardhall_engine.table.latecomers import ask_to_join, withdraw
from cardhall_engine.table.model import Latecomer, Status, Table
from cardhall_engine.table.seats import revoke_access
from cardhall_engine.table.summary import describe_table
from cardhall_engine.table.transaction import Change
from cardhall_runtime.authenticator import Authenticator, has_secret
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import Store
from cardhall_wire.games import options_to_wire


class InternalServicer:
    def __init__(
        self,
        auth: Authenticator,
        store: Store,
        sessions: SessionRegistry,
        storage: TableStore,
        settings: EngineSettings,
        bots: InstalledBots,
        bot_turns: BotTurns,
        reviews: Reviews,
    ) -> None:
        self._auth = auth
        self._store = store
        self._sessions = sessions
        self._storage = storage
        self._settings = settings
        self._bots = bots
        self._bot_turns = bot_turns
        self._reviews = reviews

    async def check_settings(
        self, request: pb.CheckSettingsRequest, call: Call
    ) -> pb.CheckSettingsResponse:
        self._authenticate(call)
        game, seats, options = resolve_settings(request.settings)
        levels = [resolve_bot_level(level, self._settings) for level in request.bot_levels]
        self._bots.require(game.id, levels)
        response = pb.CheckSettingsResponse(settings=request.settings, bot_levels=levels)
        response.settings.game, response.settings.players = game.id, seats
        response.lowest_wins = game.lowest_wins
        response.settings.options.clear()
        response.settings.options.update(options_to_wire(options))
        return response

    async def create_table(
        self, request: pb.CreateTableRequest, call: Call
    ) -> pb.CreateTableResponse:
        self._authenticate(call)
        opened = new_table(request, self._settings, now_ms())
        levels = [occupant.bot_level for occupant in opened.table.seats if occupant.bot_level]
        self._bots.require(opened.table.setup.game, levels)
        table = await self._storage.create(opened)
        log.info("table made", table_id=table.setup.id, game=table.setup.game)
        return pb.CreateTableResponse(table=describe_table(table))

    async def stop_table(self, request: pb.StopTableRequest, call: Call) -> pb.StopTableResponse:
        self._authenticate(call)
        with self._sessions.open(request.table_id) as session:
            await session.change(
                lambda table: stop(table, now_ms(), by_organiser=request.by_organiser)
            )
        return pb.StopTableResponse()

    async def revoke_access(
        self, request: pb.RevokeAccessRequest, call: Call
    ) -> pb.RevokeAccessResponse:
        self._authenticate(call)
        with self._sessions.open(request.table_id) as session:
            if request.vacate:
                await session.change(lambda table: withdraw(table, request.player_id, now_ms()))
            await session.change(
                lambda table: revoke_access(
                    table, request.player_id, now_ms(), vacate=request.vacate
                )
            )
        return pb.RevokeAccessResponse()

    async def get_turns(self, request: pb.GetTurnsRequest, call: Call) -> pb.GetTurnsResponse:
        self._authenticate(call)
        turns = {}
        for table_id in request.table_ids:
            with suppress(Refusal):  # one damaged or lost table must not hide the others
                table = await self._sessions.current(table_id)
                if (seat := table.seat_of(request.player_id)) is not None:
                    must_sit = table.status is Status.WAITING and not table.seats[seat].seated
                    yours = must_sit or seat in table.awaited
                    turns[table_id] = Turn(asked=table.asked, yours=yours)
        return pb.GetTurnsResponse(turns=turns)

    async def get_table(self, request: pb.GetTableRequest, call: Call) -> pb.GetTableResponse:
        self._authenticate(call)
        table = await self._sessions.current(request.table_id)
        return pb.GetTableResponse(table=describe_table(table))

    async def ask_to_join(self, request: pb.AskToJoinRequest, call: Call) -> pb.AskToJoinResponse:
        self._authenticate(call)
        player = Latecomer(request.player.player_id, request.player.name, request.player.bot)
        if not player.player_id:
            raise AnyCall.BAD_REQUEST("player_id must not be empty")

        def decide(table: Table) -> Change | None:
            if request.withdraw:
                return withdraw(table, player.player_id, now_ms())
            return ask_to_join(table, player, now_ms())

        key = RequestKey.of(f"join {player.player_id}", request.request_id, f"{request.withdraw}")
        with self._sessions.open(request.table_id) as session:
            await session.change(decide, key)
            return pb.AskToJoinResponse(table=describe_table(await session.current()))

    async def advance_review(
        self, request: pb.AdvanceReviewRequest, call: Call
    ) -> pb.AdvanceReviewResponse:
        self._authenticate(call)
        stored = await self._reviews.advance(request.table_id, request.player_id)
        return pb.AdvanceReviewResponse(stored=stored)

    async def erase_player(
        self, request: pb.ErasePlayerRequest, call: Call
    ) -> pb.ErasePlayerResponse:
        self._authenticate(call)
        packed = await self._storage.fetch_archived(request.table_id)
        erased = erase_player(packed, request.player_id, request.new_id, request.new_name)
        return pb.ErasePlayerResponse(packed_table=erased)

    async def get_load(self, request: pb.GetLoadRequest, call: Call) -> pb.GetLoadResponse:
        self._authenticate(call)
        await self._store.check()
        bots_behind = await self._bot_turns.are_behind()
        return pb.GetLoadResponse(tables=self._sessions.in_use, bots_behind=bots_behind)

    def _authenticate(self, call: Call) -> None:
        try:
            if not has_secret(call, self._settings.internal_secret):
                raise AnyCall.BAD_TOKEN("this call needs the internal secret as its token")
        except Refusal:
            self._auth.count_wrong_token(call)
            raise
