"""Who is calling, and whether they may."""

import hmac
import ipaddress
from urllib.parse import unquote

from pydantic import SecretStr

from cardhall_runtime.calls import Call, Stream
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.limits import RateLimiter, StreamLimiter
from cardhall_runtime.settings import ServerSettings
from cardhall_runtime.store import Store
from cardhall_runtime.token_streams import TokenStreams
from cardhall_runtime.tokens import Tokens, token_hash
from cardhall_text.text import Text

_IPV6_SITE_BITS = 64
_REQUESTS_FOR_A_WRONG_TOKEN = 20


class Authenticator:
    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self.tokens = Tokens(store, settings.token_idle_days)
        self.rates = RateLimiter(settings.requests_per_second)
        self.streams = StreamLimiter(settings.streams_per_player)
        self.token_streams = TokenStreams(self.tokens)
        self.behind_gateway = settings.behind_gateway
        self._has_private_socket = settings.has_private_socket
        self._wrong_tokens = RateLimiter(
            settings.requests_per_second / _REQUESTS_FOR_A_WRONG_TOKEN,
            Text.of(
                "too many wrong tokens have come from your address: check yours, or log in again"
            ),
        )

    async def player(self, call: Call) -> str:
        """The caller's player id. The call counts against that player's rate.

        A stream ends as soon as its token is revoked.
        """
        hashed = token_hash(call.bearer())
        if isinstance(call, Stream):  # before the look-up, so that no revocation falls between
            self.token_streams.track(hashed, call)
        player_id = await self.tokens.owner(hashed)
        if not player_id:
            self.count_wrong_token(call)
            raise AnyCall.BAD_TOKEN(
                "this token is wrong, expired or revoked: log in again, or start as a new guest"
            )
        self.rates.spend(player_id)
        return player_id

    def anonymous(self, call: Call) -> str:
        """The caller's address, for a call that needs no token. It counts against that address."""
        address = self._address(call)
        self.rates.spend(address)
        return address

    def count_wrong_token(self, call: Call) -> None:
        """Count a wrong token against the caller's address, and refuse one too many.

        Only wrong tokens draw on this allowance, so those who share the address aren't shut out.
        """
        self._wrong_tokens.spend(self._address(call))

    def _address(self, call: Call) -> str:
        is_own_process = self._has_private_socket and call.peer().startswith("unix:")
        forwarded = call.header("x-forwarded-for") if self.behind_gateway or is_own_process else ""
        peer = unquote(call.peer()).partition(":")[2].rpartition(":")[0].strip("[]")
        try:
            address = ipaddress.ip_address(forwarded.rpartition(",")[2].strip() or peer)
        except ValueError:
            return "local"
        if isinstance(address, ipaddress.IPv4Address):
            return str(address)
        # One subscriber has a whole /64.
        site = ipaddress.ip_network((int(address), _IPV6_SITE_BITS), strict=False)
        return str(address.ipv4_mapped or site)


def has_secret(call: Call, secret: SecretStr) -> bool:
    return hmac.compare_digest(call.bearer().encode(), secret.get_secret_value().encode())
