"""What Redis held when each format was new. Never edit a fixture: a new format adds another."""

import json
from pathlib import Path

import msgspec
import pytest

from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from tests.matchmaker.raw_clients import FOR_TWO, RawClient, refused
from tests.support.waiting import eventually

FIXTURES = sorted(Path(__file__).with_name("stored").glob("*.json"))


def restore(redis, stored):
    redis.mset({key: bytes.fromhex(value) for key, value in stored["strings"].items()})
    for key, members in stored["sets"].items():
        redis.sadd(key, *members)
    for key, members in stored["sorted_sets"].items():
        redis.zadd(key, dict.fromkeys(members, 0))  # so every job is due now


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_a_server_carries_on_from_stored_data(serve, own_redis, fixture):
    stored = json.loads(fixture.read_text())
    known = stored["known"]
    restore(own_redis.client, stored)
    servers = await serve(record_days=36500)
    ann, bob = await servers.log_in("ZOË"), RawClient(servers, known["guest_token"])

    assert (await ann.GetServer()).server_id == known["server_id"]
    with refused(Reason.BANNED):
        await servers.log_in("mallory")
    leaders = (await ann.ListLeaders(game="end320")).leaders
    assert {each.player.name: each.rating.rating for each in leaders} == known["ratings"]
    assert len((await ann.GetMatch(table_id=known["ended"])).match.rating_changes) == 2

    servers.report_ended((await ann.GetMatch(table_id=known["running"])).match.table, [1, 1])
    await ann.wait_for_result(known["running"])
    assert set(await bob.table_ids("HISTORY")) == {known["running"], known["ended"]}
    assert (await bob.GetMe()).ratings[0].matches == 2

    [planned] = await eventually(ann.table_ids)
    assert (await ann.PlayBots(request_id="1", settings=FOR_TWO)).reservation.table_id == planned

    [lobby] = (await bob.ListLobbies()).lobbies
    joined = (await bob.JoinLobby(code=lobby.code)).lobby
    table = (await bob.GetView(table_id=joined.reservation.table_id)).update.table
    assert [each.player_id or each.bot_level for each in table.occupants][:2] == [ann.id, "easy"]

    await ann.JoinQueue(game="khanhoo", players=2, bots_after_seconds=0)
    assert (await ann.matched()).table_id == (await bob.matched()).table_id


async def test_a_collection_migrates_what_an_older_format_stored(store):
    class Before(msgspec.Struct):
        seconds: int

    class After(msgspec.Struct):
        ms: int

    older = Collection("wait", Before)
    newer = Collection("wait", After, [lambda data: {"ms": data["seconds"] * 1000}])
    values = MatchmakerStore(store)
    tx = Transaction(values)
    tx.put(older, "ann", Before(seconds=2))
    await tx.commit()
    assert await values.get_many(newer, ["ann"]) == {"ann": After(ms=2000)}

    tx = Transaction(values)
    tx.put(newer, "ann", After((await tx.get(newer, "ann")).ms + 1))
    assert await tx.commit()
    assert await values.get(newer, "ann") == After(ms=2001)
    with pytest.raises(Refusal, match="format 2"):
        await values.get(older, "ann")
