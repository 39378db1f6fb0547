import asyncio
import random
from collections import Counter

from cardhall_matchmaker.queue.matching import PASS_MS
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import FOR_TWO, refused, retried
from tests.support.waiting import eventually


async def test_strangers_queue_play_and_are_rated(servers, replicas):
    def waits_seen():
        return sum(m.metric("cardhall_queue_wait_seconds_count") for m in replicas.matchmakers)

    players, waits_before = await servers.guests(3), waits_seen()
    table = await servers.seat_together(players, "big-two")
    assert (table.rated, table.settings.listed, table.settings.bot_pause_ms) == (True, True, 0)
    assert await (await servers.guest()).table_ids("PUBLIC") == [table.id]
    await asyncio.gather(*(each.play_out(table) for each in players))

    match = await players[0].wait_for_result(table.id)
    assert [change.before for change in match.rating_changes] == [1000] * 3
    leaders = (await players[0].ListLeaders(game="Big Two")).leaders
    assert {each.player.id: (each.rank, each.rating.rating) for each in leaders} == {
        table.occupants[change.seat].player_id: (match.result.places[change.seat], change.after)
        for change in match.rating_changes
    }
    assert await players[0].table_ids() == await players[0].table_ids("PUBLIC") == []
    assert await players[1].table_ids("HISTORY") == [table.id]
    assert waits_seen() == waits_before + 3


async def test_leaving_a_rated_match_loses_it(servers):
    ann, *others = await servers.guests(3)
    table = await servers.seat_together([ann, *others], "big-two")
    await ann.sit(table)
    await ann.LeaveTable(table_id=table.id)
    await asyncio.gather(*(each.play_out(table) for each in others))
    match = await ann.wait_for_result(table.id)
    lowest, next_lowest, _ = sorted(match.rating_changes, key=lambda change: change.after)
    assert lowest.seat == match.seat
    assert lowest.after < min(lowest.before, next_lowest.after)


async def test_bots_fill_the_table_for_those_who_will_have_them(servers):
    ann, bob = await servers.guests(2)
    ticket = (await ann.JoinQueue(game="big-two", no_bots=True)).ticket
    assert (ticket.players, ticket.waiting) == (4, 1)
    assert not ticket.HasField("bots_after_seconds")
    await bob.JoinQueue(game="big-two", bots_after_seconds=0)
    seat = await bob.matched()
    table = (await bob.GetView(table_id=seat.table_id)).update.table
    assert table.rated
    assert table.occupants[seat.seat].player_id == bob.id
    assert Counter(each.bot_level for each in table.occupants) == {"": 1, "medium": 3}
    ticket = (await ann.WatchTicket().read()).ticket
    assert ticket.waited_ms > 0
    assert not ticket.HasField("reservation")


async def test_a_player_has_one_ticket_and_can_withdraw_it(servers):
    ann, bob = await servers.guests(2)
    assert (await ann.JoinQueue(request_id="in", game="big2")).ticket.bots_after_seconds == 20
    assert (await ann.JoinQueue(game="big-two", no_bots=True)).ticket.waiting == 1
    with refused(Reason.ALREADY_QUEUED, "big-two with 4 players"):
        await ann.JoinQueue(game="ramchi")
    watch = ann.WatchTicket()
    await watch.read()
    assert not (await ann.LeaveQueue(request_id="out")).HasField("reservation")
    with refused(Reason.NO_TICKET):
        while await watch.read():
            pass

    await ann.JoinQueue(request_id="in", game="big2")  # a late retry
    assert (await bob.JoinQueue(game="big-two", no_bots=True)).ticket.waiting == 1
    await ann.JoinQueue(game="big-two", no_bots=True)
    await ann.LeaveQueue(request_id="out")  # and another
    assert (await bob.WatchTicket().read()).ticket.waiting == 2
    with refused(AnyCall.BAD_REQUEST):
        await bob.JoinQueue(game="big-two", bots_after_seconds=-1)


async def test_cancelling_as_the_match_is_made_leaves_a_seat_or_none_and_says_which(servers):
    chance = random.Random(1)

    async def waver(player):
        await player.JoinQueue(**FOR_TWO, no_bots=True)
        await asyncio.sleep(chance.uniform(0, PASS_MS / 500))
        return (await player.LeaveQueue()).reservation.table_id

    seen = set()

    async def both_outcomes_seen():
        players = await servers.guests(60)
        answers = await asyncio.gather(*map(waver, players))
        for player, table_id in zip(players, answers, strict=True):
            assert await player.table_ids() == ([table_id] if table_id else [])
        assert set(Counter(filter(None, answers)).values()) <= {2}
        seen.update(map(bool, answers))
        return len(seen) == 2

    await eventually(both_outcomes_seen)


async def test_a_thousand_queue_through_kills_and_each_is_seated_and_rated_once(servers, replicas):
    victim, crowd = replicas.matchmakers[0], asyncio.Semaphore(100)

    async def queue(player):
        async with crowd:
            await retried(player.JoinQueue, request_id="1", game="big-two", no_bots=True)
        return await retried(player.matched)

    async def kill_when(condition):
        await eventually(condition)
        await asyncio.to_thread(victim.restart)

    players = [each for _ in range(10) for each in await servers.guests(100)]
    *seats, _ = await asyncio.gather(
        *map(queue, players), kill_when(lambda: servers.redis.zcard("{hall}:list:tables"))
    )
    tables, token = {}, ""
    for _ in range(2):
        page = await retried(servers.admin.ListTables, page_size=200, page_token=token)
        tables, token = tables | {m.table.id: m.table for m in page.matches}, page.next_page_token
    assert (len(tables), token) == (250, "")
    assert len({(seat.table_id, seat.seat) for seat in seats}) == 1000
    for player, seat in zip(players, seats, strict=True):
        assert tables[seat.table_id].occupants[seat.seat].player_id == player.id

    for table in [*tables.values()] * 2:
        servers.report_ended(table, [1, 2, 2, 4])
    await kill_when(lambda: servers.redis.zcard("{hall}:list:tables") < 250)
    await servers.wait_for_all_results()
    leaders, token = [], ""
    for _ in range(5):
        asked = {"game": "big-two", "page_size": 200, "page_token": token}
        page = await retried(players[0].ListLeaders, **asked)
        leaders, token = [*leaders, *page.leaders], page.next_page_token
    assert {each.player.id for each in leaders} == {each.id for each in players}
    assert {each.rating.matches for each in leaders} == {1}
    assert Counter(each.rank for each in leaders) == {1: 250, 251: 500, 751: 250}


async def test_a_player_who_never_sits_does_not_block_the_others(serve):
    servers = await serve(seat_seconds=0.2)
    ann, absent = await servers.guests(2)
    table = await servers.seat_together([ann, absent])
    await ann.sit(table)
    async for message in ann.Watch(table_id=table.id):
        if message.update.HasField("view"):
            break
    away = [each.player_id for each in message.update.table.occupants if each.away]
    assert away == [absent.id]
