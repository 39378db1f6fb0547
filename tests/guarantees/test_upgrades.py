"""What any release stored still opens. If one of these fails, write a migration."""

import json

import pytest

from cardhall.v1.table_pb2 import Table
from cardhall_referee.record_file import read_record
from cardhall_wire.replay import replay_record
from tests.engine.driver import Player, driving, play_out
from tests.guarantees.stored import FIXTURES, load_keys


def fixtures(kind):
    paths = sorted(FIXTURES.glob(f"*/*.{kind}.json"))
    assert len(paths) >= 5
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.name}"
    )


def verify(record):
    assert len(list(replay_record(record))) == len(record.moves) + 1


@fixtures("record")
def test_an_exported_record_verifies(path):
    verify(read_record(path))


@fixtures("stored")
async def test_a_stored_match_plays_on_and_verifies(without_workers, path):
    saved = json.loads(path.read_text())
    load_keys(without_workers.redis.client, saved["keys"])
    async with driving(without_workers) as hall:
        players = [
            Player(hall, **each, table=Table(id=saved["table"])) for each in saved["players"]
        ]
        views = [await player.view() for player in players]
        assert [view.private_view.zones[0].cards for view in views] == saved["hands"]
        assert "good luck" in [event.text for event in await players[1].events()]

        retry = saved["last_request"]
        await players[retry.pop("seat")].move(**retry)
        assert [await player.view() for player in players] == views

        await play_out(players)
        verify(await players[0].record())
