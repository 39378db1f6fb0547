"""The connections that calls are passed over."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import grpc

# HAProxy allows 100 calls at once on a connection, and gRPC makes any more wait for one to end.
CALLS_PER_CHANNEL = 90

_OPTIONS = (
    ("grpc.use_local_subchannel_pool", 1),  # or all channels would share one connection
    ("grpc.enable_http_proxy", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.max_receive_message_length", 16 << 20),  # the longest record
    ("grpc.default_authority", "cardhall"),  # gRPC would send a socket's path, which is no host
)


class ChannelPool:
    def __init__(self, address: str) -> None:
        self._address = address
        self._calls: Counter[grpc.aio.Channel] = Counter()

    @contextmanager
    def channel(self) -> Iterator[grpc.aio.Channel]:
        """A channel with room for one more call, for the length of the block."""
        with_room = (each for each, calls in self._calls.items() if calls < CALLS_PER_CHANNEL)
        channel = next(with_room, None) or grpc.aio.insecure_channel(self._address, _OPTIONS)
        self._calls[channel] += 1
        try:
            yield channel
        finally:
            self._calls[channel] -= 1

    async def close(self) -> None:
        for channel in list(self._calls):
            await channel.close()


async def responses(call: Any) -> AsyncIterator[Any]:
    """gRPC's own iterator, if left unfinished, keeps its call in memory until a full collection."""
    while (message := await call.read()) is not grpc.aio.EOF:
        yield message
