"""Bots' tokens. Each is signed, and good for one seat's answer to one prompt."""

import hmac

from msgspec import Struct

from cardhall_engine.reasons import Reason
from cardhall_engine.table.model import Table
from cardhall_games.moves import Seat
from cardhall_runtime.errors import AnyCall

PREFIX = "bot."


class Pass(Struct, frozen=True):
    table_id: str
    seat: Seat
    prompt_id: str
    hint_for: str = ""  # where the hint is awaited; empty on a pass to move

    def require_unspent(self, table: Table) -> None:
        seats = table.owing if self.hint_for else table.bots_owing
        if self.prompt_id != table.prompt_id or self.seat not in seats:
            raise Reason.SPENT_TOKEN("this token's prompt has been answered")


class Signer:
    def __init__(self, secret: str) -> None:
        key = hmac.digest(secret.encode(), b"bot tokens", "sha256")
        self._keyed = hmac.new(key, digestmod="sha256")

    def sign(self, granted: Pass) -> str:
        claims = f"{PREFIX}{granted.table_id}.{granted.seat}.{granted.prompt_id}.{granted.hint_for}"
        return f"{claims}.{self._signature(claims)}"

    def read(self, token: str, table_id: str) -> Pass:
        claims, _, signature = token.rpartition(".")
        if hmac.compare_digest(signature.encode(), self._signature(claims).encode()):
            _, for_table, seat, prompt_id, hint_for = claims.split(".")
            if for_table == table_id:
                return Pass(table_id, int(seat), prompt_id, hint_for)
        raise AnyCall.BAD_TOKEN("this call needs a bot's token for this table")

    def _signature(self, claims: str) -> str:
        signing = self._keyed.copy()
        signing.update(claims.encode())
        return signing.hexdigest()
