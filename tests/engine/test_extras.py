"""What a client gets when it asks for more than the plain table."""

import pytest

from cardhall.v1 import games_pb2, games_pb2_grpc
from cardhall.v1.cards_pb2 import ZONE_ROLE_HAND, CardGroup, Extras, Move
from tests.engine.driver import driving, play_out, refused, whose_turn
from tests.support.deployment import Deployment

EVERYTHING = Extras(**{field.name: True for field in Extras.DESCRIPTOR.fields})


async def connected(stream, seats):
    while list((await stream.next("presence")).seats) != seats:
        pass


async def test_a_client_that_asks_for_nothing_gets_only_the_released_fields(hall):
    players = await hall.table(options={"deals": 2})
    stream = players[0].watch()
    await play_out(players)
    text = "".join(map(str, await stream.until_the_end()))
    for field in ("movements", "phrase", "role", "end {", "hand_orders", "status_id", "grave"):
        assert f" {field}" not in text


async def test_the_end_of_a_deal_comes_with_the_next_deal(hall):
    players = await hall.table(options={"deals": 2})
    stream = players[0].watch(extras=EVERYTHING)
    await stream.next()
    await play_out(players)
    update = next(each for each in await stream.until_the_end() if each.view.deal == 2)
    [ended] = [event for event in update.events if event.kind == "deal_ended"]
    left = [event.amount for event in update.events if event.kind == "scored"]
    assert ended.end.view.deal == 1
    assert [area.zones[0].hidden for area in ended.end.view.seats] == left
    assert [area.counters[0].value for area in ended.end.view.seats] == left
    assert len(ended.end.private_view.zones[0].cards) == left[0]
    assert ended in (await players[0].call("ListEvents", page_size=200, extras=EVERYTHING)).events


async def test_a_prompt_says_what_can_be_picked_and_the_viewer_is_you(hall):
    player, plain = await whose_turn(await hall.table(options={"must_open_with_lowest": True}))
    update = await player.watch(extras=EVERYTHING).next()
    hand, [choice] = update.private_view.zones[0], update.prompt.choices
    assert (hand.id, hand.role) == (f"{update.seat}.hand", ZONE_ROLE_HAND)
    assert update.prompt.legal_moves_complete
    used = {card for move in plain.prompt.legal_moves for card in move.groups[0].cards}
    assert set(choice.cards) == used
    assert [order.name for order in update.hand_orders] == ["rank", "suit"]
    assert update.events[-1].text == "You hold the lowest card dealt, and lead."
    assert update.events[-1].phrase.key == "big-two.opens"


async def test_half_a_move_is_told_what_it_lacks(hall):
    player, view = await whose_turn(await hall.table())
    nothing = Move(verb="play", groups=[CardGroup()])
    with refused("MALFORMED_MOVE"):
        await player.call("PreviewMove", move=nothing)
    preview = await player.call("PreviewMove", move=nothing, partial=True)
    assert (preview.description, preview.missing.card_count) == ("pick 1 more card", 1)
    hand = view.private_view.zones[0].cards
    assert set(preview.missing.candidates) == set(hand)
    whole = await player.call(
        "PreviewMove", move=Move(text=hand[0]), partial=True, extras=EVERYTHING
    )
    assert (whole.HasField("missing"), whole.combination) == (False, "single")
    with refused("NO_COMBINATION"):
        await player.call("PreviewMove", move=Move(text=" ".join(hand[:6])), partial=True)


async def test_the_bots_are_listed_without_a_token(hall):
    games = games_pb2_grpc.GameServiceStub(hall.channels[0])
    listed = await games.ListBotLevels(games_pb2.ListBotLevelsRequest(game="Big Two"))
    assert [level.name for level in listed.levels] == ["random", "easy", "medium", "hard"]
    assert listed.default_level == "medium"


@pytest.mark.parametrize("engine", [0, 1])
async def test_players_see_who_is_connected_at_any_engine(hall, engine):
    players = await hall.table(players=3, bots=["easy"], bot_pause_ms=10_000)
    early = players[2].watch(engine)
    await early.next()
    stream = players[0].watch(extras=Extras(presence=True))
    await connected(stream, [0, 2])
    spectator = (await hall.newcomer(players[0].table)).watch(engine)
    await spectator.next()
    late = players[1].watch(engine)
    await connected(stream, [0, 1, 2])
    early.call.cancel()
    await connected(stream, [0, 1])
    late.call.cancel()
    await connected(stream, [0])


async def test_the_players_at_a_killed_engine_stop_being_connected(tmp_path):
    settings = {"HEARTBEAT_SECONDS": 0.2}
    with Deployment(tmp_path, engines=2, matchmakers=0, workers=0, settings=settings) as servers:
        async with driving(servers) as hall:
            players = await hall.table()
            stream, other = players[0].watch(extras=Extras(presence=True)), players[1].watch(1)
            await other.next()
            await connected(stream, [0, 1])
            servers.engines[1].kill()
            await connected(stream, [0])
