"""Lines out and questions in. Data goes to standard output, and messages to standard error."""

import getpass
import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Mapping

import typer

from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.text import safe


def show(*lines: str) -> None:
    if lines:
        print("\n".join(map(safe, lines)), flush=True)


def show_prose(*lines: str) -> None:
    """On a terminal, a long line is broken between words and the rest is indented.

    If the terminal broke it, the rest of a chat message could pass for an event.
    """
    if not sys.stdout.isatty():
        show(*lines)
        return
    width = max(shutil.get_terminal_size().columns, 10)
    for line in map(safe, lines):
        # Terminals disagree on the widths of characters outside ASCII, so a filler makes each
        # count as two columns. One column is spare, in case a break parts it from its filler.
        padded = re.sub(r"(?=[^ -~])", "\0", line)
        parts = textwrap.wrap(padded, width - 1, subsequent_indent="    ", break_on_hyphens=False)
        show(*[part.replace("\0", "") for part in parts] or [""])


def show_json(fields: Mapping[str, object], indent: int | None = None) -> None:
    # All but ASCII is escaped, so JSON is safe on a terminal too.
    print(json.dumps(fields, indent=indent), flush=True)


def show_file(content: bytes) -> None:
    """The bytes as they are, whatever the locale. A terminal gets safe lines instead."""
    if sys.stdout.isatty():
        show(*content.decode("utf-8-sig", errors="replace").splitlines())
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def tell_qr_code(link: str) -> None:
    import segno

    code = io.StringIO()
    segno.make_qr(link).terminal(code, compact=True, border=2)
    for line in code.getvalue().splitlines():  # the light squares are drawn, whatever the theme
        typer.secho(line, fg="bright_white", bg="black", err=True)


def tell(*lines: str) -> None:
    print("\n".join(map(safe, lines)), file=sys.stderr, flush=True)


def someone_is_typing() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str) -> str:
    print(safe(question), end=" ", file=sys.stderr, flush=True)
    return _read_line("an answer").strip()


def confirm(question: str) -> bool:
    """No, unless someone is there to say yes."""
    return someone_is_typing() and ask(f"{question} [y/N]").lower() in ("y", "yes")


def ask_secret(what: str) -> str:
    """Read without echo at a terminal, and as a line of standard input elsewhere."""
    try:
        secret = (
            getpass.getpass(f"{what.capitalize()}: ")
            if someone_is_typing()
            else _read_line(f"the {what}")
        )
    except EOFError:
        raise Failure(f"standard input ended before the {what}") from None
    if not secret:
        raise Failure(f"the {what} is empty", BAD_INPUT)
    return secret


def ask_new_password() -> str:
    password = ask_secret("new password")
    if someone_is_typing() and ask_secret("new password again") != password:
        raise Failure("the two passwords differ, so nothing has changed", BAD_INPUT)
    return password


def _read_line(wanted: str) -> str:
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise Failure(f"standard input ended before {wanted}")
    return line.removeprefix("\ufeff").rstrip("\r\n")
