"""Finds out why a server did not answer. gRPC reports only the last address that it tried."""

import socket
import ssl

from cardhall_cli.requests import Destination

_PROBE_SECONDS = 2
_ANOTHER_NAME = {62, 64}  # OpenSSL's codes for a host name and an address that don't match
NOT_CARDHALL = "it does not answer as Cardhall does"


def why_unreachable(host: str, port: int, destination: Destination) -> str:
    wants_tls = destination.tls or bool(destination.ca)
    try:
        with socket.create_connection((host, port), _PROBE_SECONDS) as connection:
            trust = ssl.create_default_context(cafile=destination.ca or None)
            trust.wrap_socket(connection, server_hostname=host).close()
    except ssl.SSLCertVerificationError as error:
        if not wants_tls:
            return "it speaks TLS: add --ca FILE, with its certificate's authority"
        if error.verify_code in _ANOTHER_NAME:
            return "its certificate is for another name"
        return f"its certificate is not trusted ({error.verify_message}): check --ca FILE"
    except (ssl.SSLError, ConnectionResetError):
        return "it does not speak TLS" if wants_tls else NOT_CARDHALL
    except (socket.gaierror, UnicodeError):
        return "no machine has that name"
    except ConnectionRefusedError:
        return "nothing is listening there"
    except OSError as error:
        return (error.strerror or "it does not answer").lower()
    return NOT_CARDHALL if wants_tls else "it speaks TLS: add --tls"
