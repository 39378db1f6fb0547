"""The matchmaker's calls to the engine, which alone knows the games."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status

from cardhall.v1 import internal_pb2 as pb
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall.v1.matches_pb2 import Turn
from cardhall.v1.table_pb2 import JoinRequest, Table, TableSettings
from cardhall.v1.text_pb2 import Phrase
from cardhall_matchmaker.matches.stored import DELETED_ID, DELETED_NAME
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.calls import CALLER_LANGUAGE
from cardhall_runtime.errors import STATUS_TRAILER, AnyCall, Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.overload import Load

Response = TypeVar("Response", bound=Message)

_TIMEOUT = 5
_MOST_CACHED = 512
_FULL_RETRY_SECONDS = 30
_OPTIONS = (
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.enable_http_proxy", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.max_receive_message_length", -1),  # a very long match's packed table
)
# Refusals with these codes are passed on to the player. Any other becomes ENGINE_AWAY.
_FORWARDED_CODES = (
    grpc.StatusCode.INVALID_ARGUMENT,
    grpc.StatusCode.NOT_FOUND,
    grpc.StatusCode.PERMISSION_DENIED,
    grpc.StatusCode.FAILED_PRECONDITION,
    grpc.StatusCode.RESOURCE_EXHAUSTED,
    grpc.StatusCode.DATA_LOSS,
)
# The only rate limit on internal calls is the one for wrong secrets.
_WRONG_SECRET = (AnyCall.BAD_TOKEN.name, AnyCall.RATE_LIMITED.name)


class EngineClient:
    def __init__(self, settings: MatchmakerSettings) -> None:
        self._channel = grpc.aio.insecure_channel(settings.engine_address, _OPTIONS)
        self._stub = InternalServiceStub(self._channel)
        self._token = f"Bearer {settings.internal_secret.get_secret_value()}"
        self._cache: dict[bytes, pb.CheckSettingsResponse] = {}

    async def check(
        self, settings: TableSettings, bot_levels: Sequence[str] = ()
    ) -> pb.CheckSettingsResponse:
        """Validated settings and levels, with defaults filled in. Cached: don't change them."""
        request = pb.CheckSettingsRequest(settings=settings, bot_levels=bot_levels)
        request.DiscardUnknownFields()
        cache_key = request.SerializeToString(deterministic=True)
        if answer := self._cache.get(cache_key):
            return answer
        answer = await self._call(self._stub.CheckSettings, request)
        if len(self._cache) >= _MOST_CACHED:
            self._cache.clear()
        self._cache[cache_key] = answer
        return answer

    async def game_id(self, game: str) -> str:
        """A game's id, from any name that people use for it. An empty name gives an empty id."""
        return (await self.check(TableSettings(game=game))).settings.game if game else ""

    async def create_table(self, plan: Table, excluded: Sequence[str] = ()) -> Table:
        request = pb.CreateTableRequest(
            table_id=plan.id,
            settings=plan.settings,
            occupants=plan.occupants,
            rated=plan.rated,
            excluded_player_ids=excluded,
            host_id=plan.host_id,
            hostless=bool(plan.tournament_code),
            tournament_code=plan.tournament_code,
        )
        return (await self._call(self._stub.CreateTable, request)).table

    async def get_table(self, table_id: str) -> Table:
        return (await self._call(self._stub.GetTable, pb.GetTableRequest(table_id=table_id))).table

    async def ask_to_join(
        self, table_id: str, player: JoinRequest, request_hash: bytes, *, withdraw: bool = False
    ) -> Table:
        request = pb.AskToJoinRequest(
            table_id=table_id, request_id=request_hash.hex(), player=player, withdraw=withdraw
        )
        return (await self._call(self._stub.AskToJoin, request)).table

    async def stop_table(self, table_id: str, *, by_organiser: bool = False) -> None:
        request = pb.StopTableRequest(table_id=table_id, by_organiser=by_organiser)
        await self._call(self._stub.StopTable, request)

    async def revoke_access(self, table_id: str, player_id: str, *, vacate: bool) -> None:
        request = pb.RevokeAccessRequest(table_id=table_id, player_id=player_id, vacate=vacate)
        await self._call(self._stub.RevokeAccess, request)

    async def turns(self, player_id: str, table_ids: Sequence[str]) -> Mapping[str, Turn]:
        request = pb.GetTurnsRequest(player_id=player_id, table_ids=table_ids)
        return (await self._call(self._stub.GetTurns, request)).turns

    async def advance_review(self, table_id: str, player_id: str) -> pb.StoredReview:
        request = pb.AdvanceReviewRequest(table_id=table_id, player_id=player_id)
        return (await self._call(self._stub.AdvanceReview, request)).stored

    async def erase_player(self, table_id: str, player_id: str) -> bytes:
        """The archived table, packed again without the player."""
        request = pb.ErasePlayerRequest(
            table_id=table_id, player_id=player_id, new_id=DELETED_ID, new_name=DELETED_NAME
        )
        return (await self._call(self._stub.ErasePlayer, request)).packed_table

    async def load(self) -> Load:
        """At the next engine in turn. An outage is not a load, so this doesn't wait for one."""
        try:
            found = await self._stub.GetLoad(
                pb.GetLoadRequest(), metadata=self._headers(), timeout=_TIMEOUT
            )
        except grpc.aio.AioRpcError:
            return Load(0)
        return Load(found.tables, found.bots_behind)

    async def close(self) -> None:
        await self._channel.close()

    def _headers(self) -> tuple[tuple[str, str], ...]:
        # The engine translates its own refusals, since only it has the games' catalogues.
        return ("authorization", self._token), ("accept-language", CALLER_LANGUAGE.get().tag)

    async def _call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, Response]", request: Message
    ) -> Response:
        try:
            return await method(
                request, metadata=self._headers(), timeout=_TIMEOUT, wait_for_ready=True
            )
        except grpc.aio.AioRpcError as error:
            code, reason = error.code(), error.trailing_metadata().get("cardhall-reason")
            if reason and reason not in _WRONG_SECRET and code in _FORWARDED_CODES:
                raise _forwarded(error, str(reason)) from None
            if reason in _WRONG_SECRET:
                log.error("the engine refused the internal secret: give both the same one")
                raise Reason.ENGINE_AWAY(
                    "the servers' internal secrets differ: tell the operator"
                ) from None
            log.warning("the engine did not answer", code=code.name, error=error.details())
            raise Reason.ENGINE_AWAY("the game engine is not answering: try again") from None


def _forwarded(error: grpc.aio.AioRpcError, reason: str) -> Refusal:
    wait = _FULL_RETRY_SECONDS if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED else 0
    refusal = Refusal(error.code(), reason, error.details() or "", wait)
    for detail in Status.FromString(error.trailing_metadata()[STATUS_TRAILER]).details:
        if detail.Is(Phrase.DESCRIPTOR):
            refusal.phrase = Phrase.FromString(detail.value)
    return refusal
