"""The asyncio client."""

import copy
import os
from collections.abc import Callable, Mapping
from typing import Self, TypedDict, Unpack

from cardhall._address import credentials, is_local
from cardhall._calls.admin import AdminCalls
from cardhall._calls.games import GameCalls
from cardhall._calls.hosting import HostingCalls
from cardhall._calls.lobbies import LobbyCalls
from cardhall._calls.matches import MatchCalls
from cardhall._calls.queue import QueueCalls
from cardhall._calls.reviews import ReviewCalls
from cardhall._calls.seasons import SeasonCalls
from cardhall._calls.tables import TableCalls
from cardhall._calls.tournaments import TournamentCalls
from cardhall._link import Link
from cardhall._transport import AsyncTransport, Transport

_DEFAULT_TARGET = "localhost:50051"
_DEFAULT_PATIENCE = 60


class Connection(TypedDict, total=False):
    """A client's keyword arguments."""

    token: str
    """From an earlier login, or the admin secret."""
    language: str
    """For the server's text: a tag such as "zh-Hant", or a whole `accept-language` header."""
    tls: bool
    """Use TLS, trusting the usual authorities."""
    ca: str | os.PathLike[str] | None
    """Use TLS, trusting the authorities in this PEM file."""
    engine: str
    """The target for games and tables, where no gateway joins the services."""
    patience: float
    """For how many seconds a call or a stream is retried: 60, unless 0 to `math.inf` is given."""
    on_connection: Callable[[bool], None] | None
    """Called with False when the connection is lost, and with True when it is back."""
    channel_options: Mapping[str, int | str]
    """gRPC channel arguments, to add to the client's own or replace them."""


class AsyncClient(
    AdminCalls,
    GameCalls,
    HostingCalls,
    LobbyCalls,
    MatchCalls,
    QueueCalls,
    ReviewCalls,
    SeasonCalls,
    TableCalls,
    TournamentCalls,
):
    """One player's connection to a server. Calls are retried safely, and raise `CardhallError`."""

    _transport: type[Transport] = AsyncTransport

    def __init__(self, target: str = "", **connection: Unpack[Connection]) -> None:
        """`target` is HOST:PORT or a gRPC target: by default $CARDHALL_SERVER, or localhost:50051.

        Nothing is sent until the first call.
        """
        if unknown := connection.keys() - Connection.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        self.target = target or os.environ.get("CARDHALL_SERVER") or _DEFAULT_TARGET
        self.token = connection.get("token", "")
        trust = credentials(connection.get("tls", False), connection.get("ca"))
        self.secure = trust is not None or is_local(self.target)
        """Whether what is sent is encrypted, or stays on this machine."""
        engine = connection.get("engine") or self.target
        self._link = Link(
            self._transport(self.target, engine, trust, connection.get("channel_options", {})),
            connection.get("patience", _DEFAULT_PATIENCE),
            connection.get("on_connection"),
            connection.get("language", ""),
        )

    @property
    def patience(self) -> float:
        return self._link.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._link.patience = seconds

    def with_token(self, token: str) -> Self:
        """A client for another player, on this one's connection. Closing either closes both."""
        other = copy.copy(self)
        other.token = token
        return other

    async def close(self) -> None:
        """Hang up, seats and all."""
        await self._link.transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
