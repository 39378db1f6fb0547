"""The web service on a socket that its parent opened: `python -m cardhall_local.web DESCRIPTOR`."""

import socket
import sys

from cardhall_web.server import run_web

if __name__ == "__main__":
    run_web(socket.socket(fileno=int(sys.argv[1])))
