"""Reads JSON from a file or a pipe, with a clear error for whatever can't be used."""

import io
import json
import sys
from pathlib import Path
from typing import Any, TextIO

from cardhall_games.notation import quote

STANDARD_INPUT = Path("-")
# White space, and what editors add: a byte-order mark, DOS's end of file, a no-break space.
PADDING = " \t\r\n\ufeff\x1a\u00a0"


class BadInput(Exception):
    """Text that can't be used. The message gives the cause."""


def open_text(path: Path) -> TextIO:
    """A file in UTF-8, UTF-16 or UTF-32, or standard input for "-"."""
    if path == STANDARD_INPUT and sys.stdin is None:
        raise BadInput("standard input is closed: name a file")
    try:
        source: Any = sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb")
    except OSError as error:
        raise BadInput(f"can't read {str(path)!r}: {error.strerror}") from None
    if not isinstance(source, io.BufferedReader):
        source = io.BufferedReader(source)
    return io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")


def parse_object(text: str, what: str) -> dict[str, Any]:
    """`what` names the text in errors, as in "the record"."""
    text = text.strip(PADDING)
    if not text:
        raise BadInput(f"{what} is empty")
    try:
        parsed = json.loads(text, object_pairs_hook=_refuse_repeated_keys)
        # JSON may escape half of a surrogate pair, which can't be printed or hashed.
        json.dumps(parsed, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise BadInput(f"{what} is {_describe(error)}") from None
    except UnicodeEncodeError:
        raise BadInput(f"{what} holds an escape that is half a character") from None
    except ValueError:
        raise BadInput(f"{what} holds a number that is too long") from None
    except RecursionError:
        raise BadInput(f"{what} is nested too deeply") from None
    if not isinstance(parsed, dict):
        raise BadInput(f"{what} must be a JSON object, in braces")
    return parsed


def _describe(error: json.JSONDecodeError) -> str:
    text, rest = error.doc, error.doc[error.pos :]
    at_the_end = error.msg.startswith("Unterminated") or not any(mark in rest for mark in '"]}')
    if text.startswith("{") and at_the_end and error.msg != "Extra data":
        return "cut off: it ends before its closing brace"
    line = f"line {error.lineno}, " if "\n" in text else ""
    near = quote(rest.partition("\n")[0])
    return f"not JSON: {error.msg} at {line}column {error.colno}, near {near}"


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two equal keys counts, so they could see different records."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInput(f"the key {quote(key)} appears twice")
        fields[key] = value
    return fields
