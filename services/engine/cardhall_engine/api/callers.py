"""A player whose token was good when their call or stream began."""

from collections.abc import Callable

from cardhall_engine.sessions.session import TableSession
from cardhall_engine.storage.tables import RequestKey, RequestResult
from cardhall_engine.table.model import Table
from cardhall_engine.table.seats import require_seat
from cardhall_engine.table.transaction import Change
from cardhall_games.moves import Seat
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.token_streams import token_revoked
from cardhall_runtime.tokens import token_hash


class _TokenNeedsChecking(Exception):
    def __init__(self, revocations: int) -> None:
        self.revocations = revocations


class PlayerCaller:
    """Makes changes to one table for as long as the token is good.

    Revoking a token raises a count in its player's seat, which changes the table's version. So no
    later commit can miss it, and the token needs looking up again only when that count has risen.
    """

    def __init__(self, player_id: str, call: Call, auth: Authenticator) -> None:
        self.id = player_id
        self._call = call
        self._tokens = auth.tokens
        self._revocations_checked = 0

    async def change(
        self,
        session: TableSession,
        decide: Callable[[Table, Seat], Change | None],
        request_id: str,
        content: str,
    ) -> RequestResult:
        def decide_if_authorised(table: Table) -> Change | None:
            seat = require_seat(table, self.id)
            if (revocations := table.seats[seat].revocations) > self._revocations_checked:
                raise _TokenNeedsChecking(revocations)
            return decide(table, seat)

        while True:
            try:
                return await session.change(
                    decide_if_authorised, RequestKey.of(self.id, request_id, content)
                )
            except _TokenNeedsChecking as raised:
                if not await self._tokens.exists(token_hash(self._call.bearer())):
                    raise token_revoked() from None
                self._revocations_checked = raised.revocations
