"""Where a server is, and how to open a channel to it."""

import ipaddress
import os
import re
from collections.abc import Mapping
from pathlib import Path

import grpc

_CHANNEL_OPTIONS: Mapping[str, int | str] = {
    # The published keepalive policy: a ping no more often than every 10 s.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 5_000,
    "grpc.http2.ping_timeout_ms": 5_000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.http2.bdp_probe": 0,
    # gRPC's own waits grow to minutes, and a table must move again within seconds.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1_000,
    "grpc.min_reconnect_backoff_ms": 5_000,  # despite its name, the time allowed for connecting
    "grpc.dns_min_time_between_resolutions_ms": 1_000,
    "grpc.use_local_subchannel_pool": 1,
    "grpc.max_receive_message_length": 16 << 20,  # the longest record
}
_SCHEME = re.compile(r"^(dns:(//[^/]*/)?|ipv[46]:)")


def is_local(target: str) -> bool:
    """Whether every address in a gRPC target is on this machine."""
    if target.startswith(("unix:", "unix-abstract:")):
        return True
    return all(_is_loopback(address) for address in _SCHEME.sub("", target).split(","))


def _is_loopback(address: str) -> bool:
    if address.startswith("["):
        host = address[1:].partition("]")[0]
    else:
        host = address.partition(":")[0] if address.count(":") == 1 else address
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def channel_options(target: str, extra: Mapping[str, int | str]) -> list[tuple[str, int | str]]:
    # gRPC would send even loopback traffic to the proxy in $http_proxy.
    proxy = {"grpc.enable_http_proxy": int(not is_local(target))}
    return list({**_CHANNEL_OPTIONS, **proxy, **extra}.items())


def credentials(tls: bool, ca: str | os.PathLike[str] | None) -> grpc.ChannelCredentials | None:
    if ca is None:
        return grpc.ssl_channel_credentials() if tls else None
    certificates = Path(ca).read_bytes()
    if b"-----BEGIN CERTIFICATE-----" not in certificates:
        raise ValueError(f"{os.fspath(ca)} holds no certificate in PEM form")
    return grpc.ssl_channel_credentials(certificates)
