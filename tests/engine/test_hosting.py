"""A table among friends, over the wire and across engines."""

import pytest

from cardhall.v1.cards_pb2 import Extras
from cardhall.v1.record_pb2 import MARK_KIND_STAND_IN
from cardhall.v1.table_pb2 import TABLE_STATUS_STOPPED
from cardhall_referee.witness import check_match
from cardhall_wire.replay import replay_record
from tests.engine.driver import driving, fresh_id, refused, whose_turn
from tests.support.playing import SHORT_MATCHES
from tests.support.waiting import eventually

QUICK = {"bot_pause_ms": 0}


async def next_turn(players):
    """Waits for the bots. Gives a player who is asked, or None at the end, and their view."""

    async def found():
        for player in players:
            view = await player.view()
            if view.HasField("prompt") or view.HasField("result"):
                return (player if view.HasField("prompt") else None), view
        return None

    return await eventually(found, "a player's turn")


async def play(players, moves):
    for _ in range(moves):
        player, view = await next_turn(players)
        await player.move(view.prompt.suggestion, prompt_id=view.prompt.id)


async def next_choice(player):
    """Makes forced moves, until the player has a choice."""
    while len((view := (await next_turn([player]))[1]).prompt.legal_moves) == 1:
        await player.move(view.prompt.suggestion)
    return view


async def read_until(stream, kind):
    updates = [await stream.next()]
    while kind not in [event.kind for event in updates[-1].events]:
        updates.append(await stream.next())
    return updates


async def test_no_prompt_is_sent_or_answered_during_a_pause(hall):
    players = await hall.table()
    player, before = await whose_turn(players)
    stream = player.watch(engine=1)
    await stream.next()
    await players[3].call("PauseTable")
    paused = await stream.next()
    assert paused.table.paused
    assert not (paused.HasField("prompt") or paused.HasField("time_left_ms"))
    with refused("STALE_PROMPT"):
        await player.move(before.prompt.suggestion, prompt_id=before.prompt.id)
    with refused("TABLE_PAUSED"):
        await player.move(before.prompt.suggestion)
    turns = await hall.internal("GetTurns", player_id=player.id, table_ids=[player.table.id])
    assert not turns.turns[player.table.id].yours
    await players[2].call("ResumeTable")
    prompt = (await stream.next()).prompt
    assert prompt.id not in ("", before.prompt.id)
    await player.move(before.prompt.suggestion, prompt_id=prompt.id)


async def test_each_action_takes_effect_once_however_late_it_is_retried(hall):
    host, friend = await hall.table(players=2, bots=["easy"], **QUICK)
    late = await hall.ask_to_join(host.table)
    requests = [
        (host, "PauseTable", {}),
        (friend, "ResumeTable", {}),
        (host, "UpdateTable", {"no_hints": True}),
        (host, "UpdateTable", {"no_hints": False}),
        (host, "AnswerJoin", {"player_id": late.id, "allow": True}),
        (host, "GiveSeatToBot", {"seat": 2}),
        (host, "ChangeHost", {"seat": 1}),
        (friend, "EndMatch", {}),
    ]
    ids = [fresh_id() for _ in requests]
    for (player, method, fields), request_id in zip(requests, ids, strict=True):
        for engine in (0, 1):
            await player.call(method, engine, request_id=request_id, **fields)
    events = await host.events()
    for (player, method, fields), request_id in zip(requests, ids, strict=True):
        await player.call(method, request_id=request_id, **fields)
    assert await host.events() == events
    wanted = "paused resumed settings_changed settings_changed took_over away host_changed"
    assert [each.kind for each in events if each.kind in wanted.split()] == wanted.split()
    record = await host.record()
    assert (record.status, events[-1].text) == (TABLE_STATUS_STOPPED, "P1 ends the match.")
    assert list(replay_record(record))


async def test_hints_are_off_for_all_and_all_can_see_it(hall):
    players = await hall.table(no_hints=True)
    player, _ = await whose_turn(players)
    assert (await (await hall.newcomer(player.table)).view()).table.settings.no_hints
    with refused("HINTS_OFF"):
        await player.call("GetHint")
    await players[0].call("UpdateTable", no_hints=False)
    assert (await player.call("GetHint")).move.text


async def test_a_connected_player_keeps_their_seat(hall):
    host, friend, *_ = await hall.table()
    stream = friend.watch()
    await stream.next()
    with refused("NOT_ABSENT"):
        await host.call("GiveSeatToBot", seat=1)


async def test_a_latecomer_sees_the_seats_cards_and_no_earlier_chat(hall):
    host, friend = await hall.table(players=2, bots=["easy"], **QUICK)
    first = await host.view()
    await friend.call("SendChat", text="before")
    await play([host, friend], 4)
    late = await hall.ask_to_join(host.table, name="{0} {x")
    assert not (await late.view()).HasField("private_view")
    await host.call("AnswerJoin", player_id=late.id, allow=True)
    await friend.call("SendChat", text="after")

    you = Extras(you=True)
    afresh = (await late.watch(extras=you).next()).events
    caught_up = await read_until(late.watch(cursor=first.cursor, extras=you), "chat")
    listed = (await late.call("ListEvents", page_size=200, extras=you)).events
    for events in (afresh, [each for update in caught_up for each in update.events], listed):
        texts = [each.text for each in events]
        assert [each.text for each in events if each.kind == "chat"] == ["after"]
        assert {each.seat for each in events if each.secret} <= {2}
        before = texts[: texts.index("You take over from Bot 1.")]
        assert "{0} {x asks the host for a bot's seat." in before
        assert any(text.startswith("Bot 1 ") for text in before)
        assert not any(text.startswith("You") for text in before)
    assert "{0} {x takes over from Bot 1." in [each.text for each in await host.events()]

    while (turn := await next_turn([host, friend, late]))[0] is not late:
        await turn[0].move(turn[1].prompt.suggestion)
    await late.move(turn[1].prompt.suggestion)
    await host.call("EndMatch")
    record = await late.record()
    *by_bot, own = [at for at, move in enumerate(record.moves) if move.startswith("2 ")]
    assert by_bot
    assert {mark.move: mark.kind for mark in record.marks} == dict.fromkeys(
        by_bot, MARK_KIND_STAND_IN
    )
    assert (record.occupants[2].player_id, record.occupants[2].took_over_from) == (late.id, "Bot 1")
    assert own == len(record.moves) - 1


async def test_a_ban_drops_a_request_to_join(hall):
    (host,) = await hall.table(players=1, bots=["easy"] * 2)
    late = await hall.ask_to_join(host.table)
    assert (await hall.internal("GetTable", table_id=host.table.id)).table.join_requests
    await hall.internal("RevokeAccess", table_id=host.table.id, player_id=late.id, vacate=True)
    with refused("NO_JOIN_REQUEST"):
        await host.call("AnswerJoin", player_id=late.id, allow=True)


async def test_a_move_is_taken_back_only_alone_and_after_a_choice(hall):
    with refused("NOT_ALONE"):
        await (await hall.table())[0].call("TakeBackMove")
    with refused("NOTHING_TO_TAKE_BACK"):
        await (await hall.table(players=1, bots=["easy"] * 2))[0].call("TakeBackMove")


async def alone_with_a_choice_made(hall, game):
    """A player, and what they saw before a choice that left the deal unfinished."""
    while True:  # some deals end at once
        (player,) = await hall.table(game, 1, ["easy"] * 2, **QUICK)
        before = await next_choice(player)
        if not before.HasField("prompt"):
            continue
        streams = [player.watch(engine) for engine in (0, 1)]
        firsts = [await stream.next() for stream in streams]
        await player.move(before.prompt.legal_moves[0])
        after = (await next_turn([player]))[1]
        if after.HasField("prompt") and after.view.deal == before.view.deal:
            await player.call("SendChat", text="oops")
            return player, before, streams, firsts


@pytest.mark.parametrize("game", SHORT_MATCHES)
async def test_taking_back_restores_the_table_and_the_record_verifies(hall, game):
    player, before, streams, firsts = await alone_with_a_choice_made(hall, game)
    request_id = fresh_id()
    for engine in (0, 1):
        await player.call("TakeBackMove", engine, request_id=request_id)

    heard = []
    for stream, first in zip(streams, firsts, strict=True):
        heard = [first, *await read_until(stream, "took_back")]
        again = heard[-1]
        assert again.reset
        assert (again.view, again.private_view) == (before.view, before.private_view)
        assert (again.prompt.step, again.prompt.id != before.prompt.id) == (
            before.prompt.step,
            True,
        )
        assert again.events[:-2] == first.events
        assert [each.kind for each in again.events[-2:]] == ["chat", "took_back"]
    assert (await player.events())[-len(again.events) :] == again.events

    receipt = await player.move(before.prompt.legal_moves[-1])
    await hall.internal("StopTable", table_id=player.table.id)
    heard += await streams[-1].until_the_end()
    record = await player.record()
    assert (receipt.step, f"0 {receipt.move}") in zip(record.steps, record.moves, strict=True)
    (taken,) = record.take_backs
    assert f"0 {before.prompt.legal_moves[0].text}" in taken.moves
    seen = [event for update in heard for event in update.events]
    known = {"commitment": player.table.commitment, "seat": 0, "randomness": None, "seen": seen}
    assert check_match(record, **known) is None
    steps = (await player.call("ListSteps", page_size=200)).steps
    assert [move for step in steps for move in step.moves] == record.moves
    if game == "big-two":  # its moves all have events, which differ
        del record.take_backs[:]
        assert check_match(record, **known).is_mismatch


async def test_taking_back_again_goes_further_and_play_goes_on(hall):
    while True:  # a bot may go out before the player has had two choices
        (player,) = await hall.table(players=1, bots=["medium"] * 2, **QUICK)
        stream, views = player.watch(), []
        while (view := await next_choice(player)).HasField("prompt") and len(views) < 2:
            views.append(view)
            await player.move(view.prompt.legal_moves[0])
        if view.HasField("prompt") and view.view.deal == 1:
            break
    for view in reversed(views):
        await player.call("TakeBackMove")
        assert (await player.view()).private_view == view.private_view
    with refused("NOTHING_TO_TAKE_BACK"):
        await player.call("TakeBackMove")
    while (turn := await next_turn([player]))[0]:
        await player.move(turn[1].prompt.suggestion)
    seen = [event for update in await stream.until_the_end() for event in update.events]
    record = await player.record()
    assert not record.marks
    assert not check_match(
        record, commitment=player.table.commitment, seat=0, randomness=None, seen=seen
    )


async def test_a_pause_survives_a_restart_and_a_disconnected_host_is_then_replaced(deploy):
    settings = {"HEARTBEAT_SECONDS": 0.2, "ABSENT_SECONDS": 0.3}
    deployment = deploy(matchmakers=0, workers=0, settings=settings)
    async with driving(deployment) as hall:
        host, friend, _ = await hall.table(players=3)
        await host.call("PauseTable")
        for process in (deployment.engines[0], deployment.redis):
            process.kill()
        for process in (deployment.redis, deployment.engines[0]):
            process.start()
        assert (await friend.view()).table.paused
        stream = friend.watch()
        await friend.call("ResumeTable")
        assert (await read_until(stream, "host_changed"))[-1].table.host_id == friend.id
