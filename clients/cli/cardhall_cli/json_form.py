"""Messages as JSON, with the field names of the protos."""

from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from cardhall.v1.admin_pb2 import ListedPlayer
from cardhall.v1.matches_pb2 import Match


def fields_of(message: Message) -> dict[str, Any]:
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def player_fields(listed: ListedPlayer) -> dict[str, Any]:
    return {**fields_of(listed.player), "banned": listed.banned}


def match_fields(match: Match) -> dict[str, Any]:
    """Flattened, so that `table`, `places` and `totals` are as at the end of `play --json`."""
    fields = fields_of(match)
    table, result = fields.pop("table", {}), fields.pop("result", {})
    first = {"table": table.pop("id", ""), "game": match.table.settings.game}
    return {**first, **table, **fields, **result}
