"""Stepping through a finished match."""

import pytest

from cardhall.v1.cards_pb2 import Extras
from cardhall.v1.table_pb2 import TABLE_STATUS_STOPPED
from tests.engine.driver import play_out, refused

EXTRAS = Extras(details=True, movements=True, phrases=True, you=True)


async def all_steps(player, **fields):
    steps, token = [], ""
    while True:
        page = await player.call("ListSteps", page_token=token, extras=EXTRAS, **fields)
        steps += page.steps
        if not (token := page.next_page_token):
            return steps


@pytest.mark.parametrize(("game", "seats"), [("big-two", 3), ("ramchi", 3), ("end320", 3)])
async def test_each_step_is_what_the_seat_saw_at_the_time(hall, game, seats):
    players = await hall.table(game, seats, seated=False)
    stream = players[1].watch(extras=EXTRAS)
    await stream.next()
    for player in players:
        await player.sit()
    await players[0].call("SendChat", text="hello")
    await play_out(players)
    live = [
        update
        for update in await stream.until_the_end()
        if update.HasField("view") and any(event.kind != "chat" for event in update.events)
    ]

    stranger = await hall.newcomer(players[0].table)
    steps = await all_steps(stranger, seat=1, page_size=7)

    for step, seen in zip(steps, live, strict=True):
        for part in ("sequence", "events", "view", "private_view", "asked", "result"):
            assert getattr(step.update, part) == getattr(seen, part), part
    record = await stranger.record()
    assert [move for step in steps for move in step.moves] == record.moves
    times = [step.time.ToMilliseconds() for step in steps]
    assert times == sorted(times)
    assert times[0] >= record.create_time.ToMilliseconds()
    assert times[-1] == record.end_time.ToMilliseconds()


async def test_open_hands_show_every_card_and_a_spectator_sees_none(hall):
    players = await hall.table(players=3)
    hands = [(await player.view()).private_view.zones[0].cards for player in players]
    await play_out(players)

    opened = (await all_steps(players[0], open_hands=True))[0].update
    assert [area.zones[0].cards for area in opened.view.seats] == hands
    assert [each.cards for event in opened.events for each in event.movements] == hands
    closed = (await all_steps(players[0]))[0].update
    assert [area.zones[0].hidden for area in closed.view.seats] == [13] * 3
    assert not any(event.cards for event in closed.events)


async def test_no_step_is_shown_until_the_table_has_ended(hall):
    players = await hall.table()
    with refused("NOT_ENDED"):
        await players[0].call("ListSteps", open_hands=True)
    await hall.internal("StopTable", table_id=players[0].table.id)
    dealt, stopped = await all_steps(players[0])
    assert dealt.update.asked
    assert stopped.update.table.status == TABLE_STATUS_STOPPED
    assert [event.text for event in stopped.update.events] == ["The operator ended the match."]
    with refused("BAD_REQUEST"):
        await players[0].call("ListSteps", seat=4)


async def test_a_table_that_never_dealt_has_no_steps(hall):
    players = await hall.table(seated=False)
    await hall.internal("StopTable", table_id=players[0].table.id)
    assert await all_steps(players[0]) == []
