"""The ports that the local platform opens."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, ip_address

import ifaddr

from cardhall_local.errors import PlatformError
from cardhall_local.processes import TcpListener, WebListener

USUAL_WEB_PORT = 8080

_VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet")


def free_listener(host: str, port: int) -> TcpListener:
    """Where gRPC will listen."""
    with _explaining(host, port, "--port"):
        places = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, place = min(places, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family) as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind(place)
            ip, port = trial.getsockname()[:2]
    return TcpListener(_address(ip, port), ip_address(ip).is_loopback)


def open_web_listener(ip: str, port: int | None) -> WebListener:
    """Listens at once, so that nothing can take the port before the web service has started."""
    with _explaining(ip, port or 0, "--web-port"):
        opened = None
        if port is None:
            with suppress(OSError):
                opened = _listen(ip, USUAL_WEB_PORT)
        opened = opened or _listen(ip, port or 0)
    host = lan_address() if ip_address(ip).is_unspecified else ip
    return WebListener(opened, f"http://{_address(host, opened.getsockname()[1])}")


def lan_address() -> str:
    """The address that a phone nearby is likeliest to reach this machine at."""
    candidates = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # IPv4
    ]
    ranked = [
        (ip.is_loopback, ip.is_link_local, is_virtual, not str(ip).startswith("192.168."), str(ip))
        for is_virtual, ip in candidates
    ]
    return min(ranked)[-1] if ranked else "127.0.0.1"


def _listen(ip: str, port: int) -> socket.socket:
    if ip_address(ip).is_unspecified and socket.has_dualstack_ipv6():  # as gRPC does
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((ip, port), family=socket.AF_INET6 if ":" in ip else socket.AF_INET)


def _address(ip: str, port: int) -> str:
    return f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}"


@contextmanager
def _explaining(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                message = f"port {port} is busy: choose another with {flag}"
            case errno.EACCES:
                message = f"you may not listen on port {port}: choose one above 1023 with {flag}"
            case _:
                message = f"{host[:80]!r} is not an address of this machine: choose another --host"
        raise PlatformError(message) from None
