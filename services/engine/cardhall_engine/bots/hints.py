"""Hints. A worker may answer at any engine, which forwards the moves to the engine that asked."""

import asyncio
import secrets
from collections.abc import Sequence

from cardhall.v1 import cards_pb2
from cardhall.v1.play_pb2 import GetHintResponse, HintedMove
from cardhall_engine.bots.dispatcher import BotDispatcher
from cardhall_engine.reasons import Reason
from cardhall_engine.table.model import Table
from cardhall_engine.table.turns import describe_move, require_turn
from cardhall_games.moves import Seat
from cardhall_runtime.limits import RateLimiter
from cardhall_runtime.store import Store
from cardhall_text.languages import Language
from cardhall_wire.moves import move_from_wire

_TIMEOUT_SECONDS = 8
_HINTS_PER_SECOND = 1


class Hints:
    def __init__(self, bots: BotDispatcher, store: Store, channel: str) -> None:
        self._bots = bots
        self._store = store
        self._channel = channel
        self._rates = RateLimiter(_HINTS_PER_SECOND)
        self._awaited: dict[str, asyncio.Future[Sequence[HintedMove]]] = {}

    async def ask(self, table: Table, seat: Seat, language: Language) -> Sequence[HintedMove]:
        if table.setup.rated:
            raise Reason.NO_HINTS_WHEN_RATED("this match is rated, so there are no hints")
        if table.hosting.no_hints:
            raise Reason.HINTS_OFF("hints are off at this table: the host may turn them on")
        require_turn(table, seat)
        self._rates.spend(table.seats[seat].player_id)
        hint_id = secrets.token_hex(6)
        self._awaited[hint_id] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await self._bots.send_hint(table, seat, f"{self._channel}/{hint_id}", language.tag)
                moves = await self._awaited[hint_id]
        except TimeoutError:
            raise Reason.NO_HINT_CAME("the bots are busy: ask again in a moment") from None
        finally:
            del self._awaited[hint_id]
        for each in moves:
            each.description = language.say(describe_move(table, seat, move_from_wire(each.move)))
        return moves

    async def forward(self, hint_for: str, moves: Sequence[HintedMove]) -> None:
        channel, _, hint_id = hint_for.partition("/")
        # The first release's engines send and read only the second notice.
        for kind, body in ("hinted", GetHintResponse(moves=moves)), ("hint", moves[0].move):
            notice = f"{kind} {hint_id}\n".encode() + body.SerializeToString()
            await self._store.redis.publish(channel, notice)

    def receive(self, hint_id: str, hint: bytes) -> None:
        self._answer(hint_id, GetHintResponse.FromString(hint).moves)

    def receive_move(self, hint_id: str, move: bytes) -> None:
        self._answer(hint_id, [HintedMove(move=cards_pb2.Move.FromString(move))])

    def _answer(self, hint_id: str, moves: Sequence[HintedMove]) -> None:
        if (answer := self._awaited.get(hint_id)) and not answer.done():
            answer.set_result(moves)
