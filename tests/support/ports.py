"""Loopback ports that stay free while their server is down."""

import random
import socket

# Below the ports that Linux and macOS give to outgoing connections.
_PORTS = range(20_000, 32_000)
_claims = []


def free_port():
    """Other test processes pass it over too, since this one holds the UDP port of that number."""
    while True:
        address = ("127.0.0.1", random.SystemRandom().choice(_PORTS))
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(address)
            with socket.socket() as trial:
                trial.bind(address)
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return address[1]
