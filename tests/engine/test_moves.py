import asyncio

import grpc
from grpc_status import rpc_status

from cardhall.v1.cards_pb2 import Move
from cardhall_runtime.store import shard_of
from tests.engine.driver import fresh_id, play_out, refused, whose_turn


async def test_a_refused_move_changes_nothing_and_says_what_to_do(hall):
    player, before = await whose_turn(await hall.table(turn_seconds=0))
    with refused("CARD_NOT_HELD") as caught:
        await player.move("play JK")
    assert caught.value.code() == grpc.StatusCode.FAILED_PRECONDITION
    assert "choose from the cards in your hand" in caught.value.details()
    assert await player.view() == before


async def test_a_refusal_carries_a_rich_status(hall):
    player, _ = await whose_turn(await hall.table())
    with refused("UNREADABLE_CARD") as caught:
        await player.move("play 3X")
    status = rpc_status.status_pb2.Status.FromString(
        caught.value.trailing_metadata()["grpc-status-details-bin"]
    )
    assert status.code == grpc.StatusCode.INVALID_ARGUMENT.value[0]
    assert b"UNREADABLE_CARD" in status.details[0].value


async def test_a_move_may_be_text_or_parts(hall):
    player, view = await whose_turn(await hall.table())
    card = view.private_view.zones[0].cards[0]
    preview = await player.call("PreviewMove", move=Move(text=card.lower()))
    assert preview.description
    receipt = await player.move(Move(verb="play", groups=[{"cards": [card.lower()]}]))
    assert (receipt.step, receipt.move) == (1, preview.move.text) == (1, f"play {card}")


async def test_a_retry_gets_the_same_receipt_from_any_engine_and_moves_once(hall):
    players = await hall.table()
    player, view = await whose_turn(players)
    request = {"request_id": fresh_id(), "prompt_id": view.prompt.id}

    racing = [player.move(view.prompt.suggestion, engine, **request) for engine in (0, 1, 0, 1)]
    receipts = await asyncio.gather(*racing)
    assert (await player.view()).sequence == view.sequence + 1
    await play_out(players)
    receipts.append(await player.move(view.prompt.suggestion, **request))

    assert all(receipt == receipts[0] for receipt in receipts)


async def test_a_retry_with_no_prompt_id_does_not_answer_the_next_prompt(hall):
    player, _ = await whose_turn(await hall.table("woodward", players=2))
    request = {"request_id": fresh_id(), "out_of_time": True}
    await player.call("SubmitMove", **request)
    drawn = await player.view()
    await player.call("SubmitMove", **request)
    assert (await player.view()).prompt == drawn.prompt


async def test_a_request_id_cannot_stand_for_two_moves(hall):
    player, _ = await whose_turn(await hall.table("woodward", players=2))
    await player.move("draw", request_id="same")
    with refused("REQUEST_ID_REUSED"):
        await player.move((await player.view()).prompt.suggestion, request_id="same")


async def test_of_two_moves_for_one_prompt_only_one_is_made(hall):
    player, view = await whose_turn(await hall.table())
    moves = view.prompt.legal_moves[:2]
    racing = [
        player.move(move, engine, prompt_id=view.prompt.id) for engine, move in enumerate(moves)
    ]
    answers = await asyncio.gather(*racing, return_exceptions=True)
    (loser,) = [answer for answer in answers if isinstance(answer, Exception)]
    assert loser.trailing_metadata()["cardhall-reason"] == "STALE_PROMPT"


async def test_only_the_seat_that_is_asked_may_move(hall):
    players = await hall.table()
    player, view = await whose_turn(players)
    with refused("NOT_YOUR_TURN"):
        await players[view.seat - 1].move("pass")
    with refused("NOT_SEATED"):
        await (await hall.newcomer(player.table)).move("pass")


async def test_sealed_answers_do_not_make_each_other_stale(hall):
    players = await hall.table("ramchi", players=3)
    views = [await player.view() for player in players]
    await asyncio.gather(
        *(
            player.move(view.prompt.suggestion, seat % 2, prompt_id=view.prompt.id)
            for seat, (player, view) in enumerate(zip(players, views, strict=True))
        )
    )
    assert (await players[0].view()).sequence == views[0].sequence + 1


async def test_a_sealed_answer_shows_only_to_its_seat_and_is_logged_in_seat_order(hall):
    players = await hall.table("ramchi", players=3, turn_seconds=0)
    before = await players[0].view()
    for player in reversed(players[1:]):
        await player.move((await player.view()).prompt.suggestion)
        assert not (await player.view()).HasField("prompt")
        assert await players[0].view() == before
    await players[0].move(before.prompt.suggestion)

    await hall.internal("StopTable", table_id=players[0].table.id)
    assert [move[0] for move in (await players[0].record()).moves] == ["0", "1", "2"]


async def test_legal_moves_come_in_pages(hall):
    player, view = await whose_turn(await hall.table())
    moves, token = [], ""
    while token or not moves:
        page = await player.call("ListLegalMoves", page_size=5, page_token=token)
        moves, token = moves + list(page.moves), page.next_page_token
    assert moves == list(view.prompt.legal_moves)
    with refused("BAD_PAGE_TOKEN"):
        await player.call("ListLegalMoves", page_token="games@1")


async def test_a_hint_is_a_legal_move_and_is_not_made(hall):
    player, view = await whose_turn(await hall.table())
    for engine in (0, 1):
        assert (await player.call("GetHint", engine)).move in view.prompt.legal_moves
    assert (await player.view()).sequence == view.sequence


async def test_a_rated_match_has_no_hints(hall):
    player, _ = await whose_turn(await hall.table(rated=True))
    with refused("NO_HINTS_WHEN_RATED"):
        await player.call("GetHint")


async def test_a_table_in_a_newer_format_is_refused_and_left_alone(hall):
    player, view = await whose_turn(await hall.table())
    key = f"{shard_of(player.table.id)}:table:{player.table.id}"
    newer = b"\x63" + (await hall.store.redis.hget(key, "table"))[1:]
    await hall.store.redis.hset(key, mapping={"table": newer, "version": "99-newer"})
    with refused("NEWER_DATA"):
        await player.move(view.prompt.suggestion)
    assert await hall.store.redis.hget(key, "table") == newer
