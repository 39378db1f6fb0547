"""What the client says at the end of a match that is newer than it is."""

import pytest

from cardhall.v1 import games_pb2, play_pb2, players_pb2
from cardhall.v1.table_pb2 import Table, TableSettings, Update
from tests.referee.records import NEWER, newer_record, record_of
from tests.support.stand_in import stand_in


def watch(person, shown, record):
    """Watches a table that has the settings and commitment of `shown`, and gives that record."""
    table = Table(
        id=shown.table,
        settings=TableSettings(game=shown.game, options=shown.options),
        rules_version=shown.rules_version,
        occupants=shown.occupants,
        commitment=shown.commitment,
        status=shown.status,
    )
    responses = {
        "GetServer": players_pb2.GetServerResponse(server_id="s"),
        "CreateGuest": players_pb2.CreateGuestResponse(player={"name": "Ada"}, token="token"),
        "GetGame": games_pb2.GetGameResponse(),
        "Watch": play_pb2.WatchResponse(update=Update(table=table, result=shown.result)),
        "GetRecord": play_pb2.GetRecordResponse(record=record),
    }
    answers = {name: lambda *_, response=each: response for name, each in responses.items()}
    with stand_in(**answers) as address:
        return person(address).call("watch", shown.table, "--json")


@pytest.mark.parametrize("kind", NEWER)
def test_a_newer_match_is_not_checked_and_is_no_failure(person, kind):
    watched = watch(person, newer_record(kind), newer_record(kind))
    assert (watched.status, watched.objects[-1]["verified"]) == (0, None)
    assert "Shuffle not checked" in watched.err and "upgrade" in watched.err


@pytest.mark.parametrize("kind", NEWER)
def test_a_newer_match_with_another_secret_fails(person, kind):
    record = newer_record(kind)
    record.secret = "00" * 32
    watched = watch(person, newer_record(kind), record)
    assert (watched.status, watched.objects[-1]["verified"]) == (1, False)


@pytest.mark.parametrize("kind", ["option", "value", "rules", "game"])
def test_committing_to_settings_that_were_never_shown_fails(person, kind):
    shown, record = record_of("big-two"), newer_record(kind)
    shown.commitment = record.commitment
    watched = watch(person, shown, record)
    assert watched.status == 1 and "not of the table shown" in watched.err
