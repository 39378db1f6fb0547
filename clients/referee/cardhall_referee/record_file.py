"""Reads an exported record."""

from pathlib import Path

from google.protobuf.json_format import ParseDict, ParseError

from cardhall.v1.record_pb2 import Record
from cardhall_referee.json_input import BadInput, open_text, parse_object
from cardhall_wire.records import RECORD_FORMAT

# A true record reaches the limit on length first. The others bound the time that parsing takes.
LONGEST_RECORD = 16 << 20  # characters
MOST_CONTAINERS = 400_000  # objects and arrays
MOST_VALUES = 2_000_000

# What the commitment and the shuffles are checked from. No later format may change these.
_FIELDS_OF_EVERY_FORMAT = (
    *("format", "table", "game", "rules_version", "options", "occupants"),
    *("commitment", "secret", "randomness", "shuffles"),
)
_LONGEST_CAUSE = 200


def read_record(path: Path) -> Record:
    """Raises BadInput."""
    with open_text(path) as source:
        return parse_record(source.read(LONGEST_RECORD + 1))


def parse_record(text: str) -> Record:
    _check_size(text)
    fields = parse_object(text, "the record")
    record_format = _to_message({"format": fields.get("format")}).format
    if record_format < 1:
        raise BadInput('this is not a record, as it has no "format": make one with cardhall export')
    if record_format > RECORD_FORMAT:
        fields = {name: fields.get(name) for name in _FIELDS_OF_EVERY_FORMAT}
    return _to_message(fields)


def _check_size(text: str) -> None:
    if len(text) > LONGEST_RECORD:
        excess = f"is over {LONGEST_RECORD >> 20} MB"
    elif text.count("{") + text.count("[") > MOST_CONTAINERS:
        excess = f"has over {MOST_CONTAINERS:,} objects and arrays"
    elif text.count(",") > MOST_VALUES:
        excess = f"has over {MOST_VALUES:,} values"
    else:
        return
    raise BadInput(f"the record {excess}, which no match comes near")


def _to_message(fields: dict[str, object]) -> Record:
    try:
        return ParseDict(fields, Record(), ignore_unknown_fields=True)
    except (ParseError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise BadInput(f"the record is damaged: {str(error)[:_LONGEST_CAUSE]}") from None
