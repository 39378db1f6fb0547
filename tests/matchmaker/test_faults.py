import asyncio
import itertools

import pytest
import redis

from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import MATCHES
from cardhall_matchmaker.players.accounts import ACCOUNTS
from cardhall_matchmaker.queue.tickets import TICKETS
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import Transaction
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.tokens import Tokens
from tests.matchmaker.raw_clients import BIG_TWO, FOR_TWO, outcome, refused, retried
from tests.support.ports import free_port
from tests.support.waiting import eventually


def fail_once(monkeypatch, owner, method):
    """The work stops short there, as it does when its process is killed."""
    real = getattr(owner, method)

    async def fail(*_):
        monkeypatch.setattr(owner, method, real)
        raise redis.ConnectionError

    monkeypatch.setattr(owner, method, fail)


@pytest.mark.parametrize("first_lost", [0, 1])
@pytest.mark.usefixtures("short_leases")
async def test_nothing_happens_twice_when_replies_and_scripts_are_lost(
    serve, monkeypatch, first_lost
):
    servers = await serve()
    ann, bob, cy = await servers.guests(3)
    commit, commits = Transaction.commit, itertools.count()

    async def commit_and_lose_reply(tx):
        committed = await commit(tx)
        if tx._writes and next(commits) % 2 == first_lost:
            servers.redis.script_flush()
            raise redis.ConnectionError
        return committed

    monkeypatch.setattr(Transaction, "commit", commit_and_lose_reply)
    once = {"request_id": "1"}
    await retried(ann.UpdateMe, **once, name="ann", password="correct horse")
    solo = (await retried(ann.PlayBots, **once, settings=BIG_TWO)).reservation.table_id
    code = (await retried(ann.CreateLobby, **once, settings=BIG_TWO)).lobby.code
    await retried(ann.AddBots, **once, code=code, count=2)
    await retried(bob.JoinLobby, **once, code=code)
    hosted = (await retried(ann.StartLobby, **once, code=code)).lobby.table_id
    await retried(cy.JoinLobby, **once, code=code, ask_for_seat=True)
    await ann.AnswerJoin(table_id=hosted, player_id=cy.id, allow=True)
    assert await cy.table_ids() == [hosted]
    for player in (ann, bob):
        await retried(player.JoinQueue, **once, **FOR_TWO, no_bots=True)
    queued = (await retried(ann.matched)).table_id
    assert await ann.table_ids() == [queued, hosted, solo]
    assert await bob.table_ids() == [queued, hosted]

    servers.report_ended((await ann.GetMatch(table_id=queued)).match.table, [1, 2])
    await ann.wait_for_result(queued)
    await servers.wait_for_all_results()
    assert (await ann.GetMe()).ratings[0].matches == 1
    servers.report_ended((await ann.GetMatch(table_id=solo)).match.table, [1, 2, 3, 4])
    again = await retried(ann.JoinRematch, **once, table_id=solo, with_changes=True)
    assert again.lobby.series.matches == 1 and not again.lobby.HasField("reservation")
    await retried(bob.DeleteMe, **once)
    assert await outcome(bob.GetView(table_id=hosted)) == "BAD_TOKEN"


@pytest.mark.usefixtures("short_leases")
async def test_what_a_replica_left_half_done_is_finished_unasked(serve, monkeypatch):
    servers = await serve()
    ann, bob = await servers.guests(2)
    fail_once(monkeypatch, EngineClient, "create_table")
    fail_once(monkeypatch, Tokens, "revoke")
    for call in (ann.PlayBots(settings=BIG_TWO), servers.admin.BanPlayer(player=bob.id)):
        with refused(AnyCall.STORAGE_AWAY):
            await call
    [table_id] = await eventually(ann.table_ids)

    async def bob_is_shut_out():
        return await outcome(bob.GetView(table_id=table_id)) == "BAD_TOKEN"

    await eventually(bob_is_shut_out)


async def test_a_full_redis_refuses_what_is_new_and_still_rates_what_was_running(serve):
    servers = await serve()
    ann, bob, cy, dee = await servers.guests(4)
    table = await servers.seat_together([ann, bob, cy], "big-two")
    code = await ann.host()
    servers.redis.config_set("maxmemory", 1)
    servers.redis.script_flush()

    for call in (
        servers.guest(),
        ann.PlayBots(settings=BIG_TWO),
        ann.host(),
        bob.JoinLobby(code=code),
        ann.JoinQueue(**BIG_TWO),
    ):
        with refused(AnyCall.STORAGE_FULL):
            await call
    await asyncio.gather(*(each.play_out(table) for each in (ann, bob, cy)))
    assert len((await ann.wait_for_result(table.id)).rating_changes) == 3
    await dee.LogOut()

    servers.redis.config_set("maxmemory", 0)
    assert await ann.table_ids() == []
    assert (await bob.JoinLobby(code=code)).lobby.code == code


async def test_with_no_engine_the_caller_is_told_to_retry(serve, monkeypatch):
    monkeypatch.setattr("cardhall_matchmaker.engine_client._TIMEOUT", 0.1)
    servers = await serve(engine_address=f"127.0.0.1:{free_port()}")
    with refused(Reason.ENGINE_AWAY):
        await (await servers.guest()).PlayBots(settings=BIG_TWO)


async def test_the_operator_can_clear_a_table_that_the_engine_lost(serve):
    servers = await serve()
    ann = await servers.guest()
    table_id = (await ann.PlayBots(settings=BIG_TWO)).reservation.table_id
    servers.redis.delete(*servers.redis.keys(f"{{s*{table_id}*"))
    await servers.admin.EndTable(table_id=table_id)
    assert await ann.table_ids() == []


async def test_data_in_a_newer_format_is_refused_untouched_and_holds_up_nobody_else(serve):
    servers = await serve()
    ann, bob, cy, dee = await servers.guests(4)
    tables = [(await bob.PlayBots(settings=BIG_TWO)).reservation.table_id for _ in range(2)]
    await ann.JoinQueue(**FOR_TWO, no_bots=True)
    keys = ACCOUNTS.key(ann.id), TICKETS.key(ann.id), MATCHES.key(tables[0])
    servers.redis.mset(dict.fromkeys(keys, b"\x63newer"))

    for call in (ann.UpdateMe(name="ann"), ann.LeaveQueue(), bob.GetMatch(table_id=tables[0])):
        with refused(AnyCall.NEWER_DATA, "upgrade the server"):
            await call
    assert await bob.table_ids() == tables[1:]
    assert (await servers.seat_together([cy, dee])).rated
    assert servers.redis.mget(keys) == [b"\x63newer"] * 3
