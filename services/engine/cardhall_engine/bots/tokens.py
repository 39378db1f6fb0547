"""Bots' tokens. Each is signed, and good for one seat's answer to one prompt."""

import hmac

from msgspec import Struct

from cardhall_engine.reasons import Reason
from cardhall_engine.table.model import Table
from cardhall_games.moves import Seat
from cardhall_runtime.errors import AnyCall

PREFIX = "bot."


class BotToken(Struct, frozen=True):
    table_id: str
    seat: Seat
    prompt_id: str
    hint_for: str = ""  # for a hint: the waiting engine's channel, and the hint's id

    def require_current(self, table: Table) -> None:
        seats = table.awaited if self.hint_for else table.bots_awaited
        if self.prompt_id != table.prompt_id or self.seat not in seats:
            raise Reason.SPENT_TOKEN("this token's prompt has been answered")


class BotTokenSigner:
    def __init__(self, secret: str) -> None:
        key = hmac.digest(secret.encode(), b"bot tokens", "sha256")
        self._hmac = hmac.new(key, digestmod="sha256")

    def sign(self, token: BotToken) -> str:
        claims = f"{PREFIX}{token.table_id}.{token.seat}.{token.prompt_id}.{token.hint_for}"
        return f"{claims}.{self._signature(claims)}"

    def read(self, token: str, table_id: str) -> BotToken:
        claims, _, signature = token.rpartition(".")
        if hmac.compare_digest(signature.encode(), self._signature(claims).encode()):
            _, for_table, seat, prompt_id, hint_for = claims.split(".")
            if for_table == table_id:
                return BotToken(table_id, int(seat), prompt_id, hint_for)
        raise AnyCall.BAD_TOKEN("this call needs a bot's token for this table")

    def _signature(self, claims: str) -> str:
        signing = self._hmac.copy()
        signing.update(claims.encode())
        return signing.hexdigest()
