"""`python -m cardhall_web`."""

from cardhall_web.server import run_web

run_web()
