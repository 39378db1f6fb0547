"""Messages as JSON, with the field names of the protos."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from cardhall.v1.admin_pb2 import ListedPlayer
from cardhall.v1.matches_pb2 import Match
from cardhall.v1.tournaments_pb2 import Standing, TournamentView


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


def standing_fields(standing: Standing) -> dict[str, Any]:
    return fields_of(standing) | {"total": standing.total}  # protobuf would make it a string


def tournament_tables_fields(view: TournamentView) -> Iterator[dict[str, Any]]:
    """An object for each table, with its round and its players' names."""
    names = {each.entrant: each.name for each in view.standings}
    for each in view.rounds:
        for table in each.tables:
            fields = fields_of(table)
            for seat in fields["seats"]:
                seat["name"] = names.get(seat["entrant"], "")
            yield {
                "table": fields.pop("table_id"),
                "round": each.number,
                "final": each.final,
                **fields,
            }
