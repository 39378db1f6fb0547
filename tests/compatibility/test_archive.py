"""What a release left in Redis moves to the archive whole, however often the move is killed."""

import asyncio
import json

import pytest
from google.protobuf.json_format import MessageToJson

import cardhall
from cardhall_matchmaker.archive.backlog import BACKLOG
from cardhall_matchmaker.archive.tables import matches, packed_tables
from tests.compatibility.releases import TODAY
from tests.matchmaker.archiving import archived, count, everything_in
from tests.support.deployment import Deployment
from tests.support.playing import SHORT_MATCHES, play_on, start_match
from tests.support.waiting import PATIENCE, eventually, wait_until

pytestmark = pytest.mark.compatibility

CUT_SHORT = 150  # more than the archive writes at once


def run(servers, version, *, wait=True, **settings):
    for service in servers.services:
        service.python = version.python
        service.settings |= settings
        service.start(wait=wait)


def fill(servers, release):
    """Gives what `use_a_server.py` needs, the ids of five whole matches, and a friend's token."""
    saved = release.run("use_a_server.py", "fill", servers.address, json.dumps({"big-two": {}}))
    with cardhall.Client(servers.address, token=json.loads(saved)["token"]) as player:
        whole = [start_match(player, game) for game in SHORT_MATCHES]
        for table in whole:
            player.chat(table, "a private word")
            play_on(player, table)
        operator, friend = player.with_token(servers.admin_secret), player.with_token("")
        for _ in range(CUT_SHORT):
            operator.admin_end_table(start_match(player))
        friend.log_in_as_guest()
        lobby = player.create_lobby("end320", players=2)
        friend.join_lobby(lobby.code)
        player.start_lobby(lobby.code)
        with player.sit(lobby.table_id):
            player.chat(lobby.table_id, "a private word")
        operator.admin_end_table(lobby.table_id)
        wait_until(lambda: list(friend.history()) and not servers.redis.client.keys("*:ended"))
        return saved, whole, friend.token


async def test_a_releases_matches_move_over_whole(
    release, database, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("cardhall_matchmaker.database.database.TIMEOUT_SECONDS", PATIENCE)
    servers = Deployment.on_one_address(tmp_path, durable=False, settings={"SEAT_SECONDS": 3600})
    for service in servers.services:
        service.python = release.python
    with servers:
        redis, (hall,) = servers.redis.client, servers.halls
        saved, whole, friends_token = fill(servers, release)
        player = cardhall.Client(servers.address, token=json.loads(saved)["token"])

        def read():
            answers = json.loads(release.run("use_a_server.py", "read", servers.address, saved))
            events = [event.text for table in whole for event in player.events(table)]
            return answers["history"], answers["records"], answers["me"], events

        before = read()
        total = len(before[0])
        assert total == CUT_SHORT + len(whole) + 2

        run(servers, TODAY)
        assert read() == before, "with no database, nothing changes"
        assert all(redis.ttl(key) > 29 * 24 * 3600 for key in redis.keys(f"*{whole[0]}*"))

        # It is killed once with everything queued, and once as soon as anything is written.
        async with database.writing() as sql:
            if sql.dialect.name == "postgresql":
                await sql.exec_driver_sql("LOCK TABLE matches")
            await asyncio.to_thread(run, servers, TODAY, DATABASE_URL=database_url)
            await eventually(lambda: redis.zcard(BACKLOG) == total)
            hall.kill()
        hall.start(wait=False)
        await eventually(lambda: count(database, matches))
        hall.restart()
        await archived(redis)
        assert await count(database, matches) == await count(database, packed_tables) == total

        ids = {match["table"]["id"].encode() for match in before[0]}
        keys = [key for key in redis.keys("*") if key.rpartition(b":")[2] in ids]
        assert len(keys) >= 3 * total and all(0 < redis.ttl(key) <= 3600 for key in keys)
        redis.delete(*keys)
        assert read() == before
        for table in whole:
            assert list(player.steps(table))
            exported = tmp_path / "match.json"
            exported.write_text(
                MessageToJson(player.record(table), preserving_proto_field_name=True)
            )
            assert release.cardhall("verify", exported).startswith("Verified")

        me = player.me().player
        player.delete_me("correct horse battery")
        await eventually(lambda: not redis.keys("*:erasure:*"))
        left = await everything_in(database)
        assert not [each for each in (me.id, me.name, "private") if each.encode() in left]
        [shared] = player.with_token(friends_token).history()
        assert shared.table.occupants[0].name == "Deleted player"
        player.close()
