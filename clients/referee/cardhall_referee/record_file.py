"""Reads an exported record."""

from pathlib import Path

from google.protobuf.json_format import ParseDict, ParseError

from cardhall.v1.record_pb2 import Record
from cardhall_referee.saved_text import BadFile, open_text, parse_object
from cardhall_wire.records import RECORD_FORMAT

LONGEST_RECORD = 16 << 20  # characters

_LONGEST_CAUSE = 200


def read_record(path: Path) -> Record:
    """Raises BadFile."""
    with open_text(path) as source:
        return parse_record(source.read(LONGEST_RECORD + 1))


def parse_record(text: str) -> Record:
    if len(text) > LONGEST_RECORD:
        raise BadFile(f"the record is over {LONGEST_RECORD >> 20} MB, which no match comes near")
    fields = parse_object(text, "the record")
    # Before anything else, since a newer format may have changed any other field.
    check_format(_as_message({"format": fields.get("format")}))
    return _as_message(fields)


def check_format(record: Record) -> None:
    if record.format < 1:
        raise BadFile('this is not a record, for it has no "format": make one with cardhall export')
    if record.format > RECORD_FORMAT:
        raise BadFile(
            f"the record is in format {record.format}, "
            f"and this Cardhall reads up to {RECORD_FORMAT}: upgrade it"
        )


def _as_message(fields: dict[str, object]) -> Record:
    try:
        return ParseDict(fields, Record(), ignore_unknown_fields=True)
    except (ParseError, ValueError, TypeError, OverflowError) as error:
        raise BadFile(f"the record is damaged: {str(error)[:_LONGEST_CAUSE]}") from None
