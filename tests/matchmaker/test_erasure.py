"""Deleting an account reaches the archive."""

import asyncio

from cardhall_engine.reasons import Reason as EngineReason
from cardhall_matchmaker.archive.tables import matches
from cardhall_matchmaker.players.accounts import ACCOUNTS
from cardhall_matchmaker.players.removal import delete_account
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.store import Store
from cardhall_wire.replay import replay_record
from tests.matchmaker.archiving import (
    archived,
    count,
    everything_in,
    finish,
    forget,
    made_up_match,
    open_table,
    play,
    put_in_archive,
)
from tests.matchmaker.raw_clients import refused
from tests.matchmaker.test_late_comers import answer, ask, begin
from tests.support.waiting import eventually


async def erased(servers):
    await eventually(lambda: not servers.redis.keys("*:erasure:*"), "the erasure")


def traces(player, stored):
    return [each for each in (player.id, player.name) if each.encode() in stored]


async def test_a_deleted_player_leaves_no_trace_and_the_others_keep_the_match(
    serve, database, database_url
):
    servers = await serve(database_url=database_url)
    ann, bob = await servers.guests(2)
    table = await open_table(ann, bob)
    await ann.SendChat(table_id=table.id, text="ring me on 555")
    await bob.SendChat(table_id=table.id, text="good luck")
    await finish(table, ann, bob)
    alone = (await ann.PlayBots(settings={"game": "big-two"})).reservation.table_id
    await servers.admin.EndTable(table_id=alone)
    await archived(servers.redis)
    before = (await bob.GetRecord(table_id=table.id)).record
    stored = await everything_in(database)
    assert len(traces(ann, stored)) == 2 and b"ring me" in stored

    await ann.DeleteMe()
    await erased(servers)
    stored = await everything_in(database)
    assert not traces(ann, stored) and b"ring me" not in stored
    with refused(EngineReason.TABLE_NOT_FOUND):
        await bob.GetRecord(table_id=alone)
    record = (await bob.GetRecord(table_id=table.id)).record
    before.occupants[0].player_id, before.occupants[0].name = "deleted", "Deleted player"
    assert record == before
    assert list(replay_record(record))
    shown = [
        await bob.ListMatches(filter="MATCH_FILTER_HISTORY"),
        await bob.GetMatch(table_id=table.id),
        await bob.ListEvents(table_id=table.id),
        await bob.ListSteps(table_id=table.id),
    ]
    assert all("Deleted player" in str(each) for each in shown)
    assert not traces(ann, str(shown).encode()) and "good luck" in str(shown)
    assert not (await bob.ListOpponents()).opponents

    await bob.DeleteMe()
    await erased(servers)
    assert await count(database, matches) == 0


async def test_it_reaches_a_match_in_play_and_players_who_never_had_a_seat(
    serve, database, database_url
):
    servers = await serve(database_url=database_url)
    ann, late, turned_away, removed = await servers.guests(4)
    code, table_id = await begin(ann, removing=removed)
    for player in (late, turned_away):
        await ask(player, code)
        await answer(ann, table_id, player, allow=player is late)
    await late.DeleteMe()
    await servers.admin.EndTable(table_id=table_id)
    await archived(servers.redis)
    assert traces(removed, await everything_in(database))
    await asyncio.gather(turned_away.DeleteMe(), removed.DeleteMe())

    await erased(servers)
    stored = await everything_in(database)
    assert [traces(each, stored) for each in (late, turned_away, removed)] == [[]] * 3
    assert len(traces(ann, stored)) == 2
    assert "Deleted player asks the host" in str(await ann.ListEvents(table_id=table_id))


async def test_a_damaged_match_does_not_keep_the_player_in_the_others(
    serve, database, database_url
):
    servers = await serve(database_url=database_url)
    ann, bob = await servers.guests(2)
    played = [made_up_match([ann, bob], [1, 2], at) for at in range(3)]
    await put_in_archive(database, *played)
    damaged = min(each.table_id for each in played)
    async with database.writing() as sql:
        await sql.execute(matches.update().filter_by(table_id=damaged).values(summary=b"\x01?"))
    await ann.DeleteMe()

    async def is_erased():
        history = (await bob.ListMatches(filter="MATCH_FILTER_HISTORY")).matches
        return [each.table.occupants[0].name for each in history] == ["Deleted player"] * 2

    await eventually(is_erased, "the erasure", seconds=30)


async def test_a_guest_who_expires_keeps_their_name_in_matches(serve, own_redis, tmp_path):
    servers = await serve(database_url=f"sqlite:///{tmp_path}/archive")
    ann, bob = await servers.guests(2)
    table_id = (await play(ann, bob)).table.id
    await forget(servers.redis, table_id)
    tx = Transaction(MatchmakerStore(connection := Store(own_redis.url)))
    await delete_account(tx, await tx.get(ACCOUNTS, ann.id))
    assert await tx.commit()
    await connection.close()
    assert (await bob.GetRecord(table_id=table_id)).record.occupants[0].name == ann.name
    assert [each.name for each in (await bob.ListOpponents()).opponents] == [ann.name]
