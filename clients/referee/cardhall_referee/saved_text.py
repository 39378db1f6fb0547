"""Reads JSON as editors and shells save it, within limits."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from cardhall_games.notation import quote

STANDARD_INPUT = Path("-")
DEEPEST_NESTING = 20

_MARKS = (  # UTF-32's mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_PLAIN_START = re.compile(r"[\t\r\n -~\ufeff]{2}|[\r\n]?\Z")
_PADDING = " \t\r\n\ufeff\x1a\u00a0"


class BadFile(Exception):
    """Text that can't be used, with the cause."""


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """A file, or standard input for "-", decoded as its first bytes suggest."""
    if path == STANDARD_INPUT and sys.stdin is None:
        raise BadFile("standard input is closed: name a file")
    try:
        source = sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb")
    except OSError as error:
        raise BadFile(f"can't read {str(path)!r}: {error.strerror}") from None
    raw = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    with io.TextIOWrapper(raw, _encoding_of(raw.peek(12)[:12]), errors="replace") as text:
        yield text


def _encoding_of(start: bytes) -> str:
    """JSON begins in ASCII. So stray bytes that only look like a mark spoil just their line."""
    marked = [encoding for mark, encoding in _MARKS if start.startswith(mark)]
    for encoding in marked or ("utf-16-le", "utf-16-be"):
        if _PLAIN_START.match(start.decode(encoding, errors="replace")):
            return encoding
    return "utf-8-sig"


def strip_padding(text: str) -> str:
    return text.strip(_PADDING)


def nesting(text: str) -> Iterator[int]:
    """How deep the JSON is after each of its brackets."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if text[token.start()] != '"':
            depth += 1 if token[0] in "[{" else -1
            yield depth


def parse_object(text: str, what: str) -> dict[str, Any]:
    """`what` names the text in errors: "the record"."""
    text = strip_padding(text)
    if not text:
        raise BadFile(f"{what} is empty")
    depths = list(nesting(text))
    if max(depths, default=0) > DEEPEST_NESTING:
        raise BadFile(f"{what} is nested more than {DEEPEST_NESTING} deep")
    try:
        parsed = json.loads(text, object_pairs_hook=_without_repeats)
        # Half of a surrogate pair is valid JSON, but no text.
        json.dumps(parsed, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        if text[0] == "{" and depths[-1] > 0 and _reached_the_end(error):
            raise BadFile(f"{what} is cut off: it ends before its closing brace") from None
        near = quote(text[error.pos :].partition("\n")[0])
        where = (
            f"line {error.lineno}, column {error.colno}"
            if "\n" in text
            else f"column {error.colno}"
        )
        raise BadFile(f"{what} is not JSON: {error.msg} at {where}, near {near}") from None
    except UnicodeEncodeError:
        raise BadFile(f"{what} holds an escape that is half a character") from None
    except ValueError:
        raise BadFile(f"{what} holds a number that is too long") from None
    if not isinstance(parsed, dict):
        raise BadFile(f"{what} must be a JSON object, in braces")
    return parsed


def _reached_the_end(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    return error.msg.startswith("Unterminated") or not any(mark in rest for mark in '"]}')


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers differ on which of two equal keys counts, so neither does."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadFile(f"the key {quote(key)} appears twice")
        fields[key] = value
    return fields
