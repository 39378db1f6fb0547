"""Each viewer of a table reads it in their own language."""

from cardhall.v1 import games_pb2, games_pb2_grpc
from tests.engine.driver import refused, whose_turn
from tests.engine.test_extras import EVERYTHING


async def game_as_read_by(player):
    games = games_pb2_grpc.GameServiceStub(player.driver.channels[0])
    return await games.GetGame(games_pb2.GetGameRequest(game="big-two"), metadata=player.metadata)


async def test_one_player_reads_chinese_while_the_others_read_english(hall):
    players = await hall.table()
    leader, view = await whose_turn(players)
    follower = players[(view.seat + 1) % 4]
    leader.language = "zh-HK, en;q=0.5"
    chinese, english = leader.watch(extras=EVERYTHING), follower.watch(extras=EVERYTHING)
    first = await chinese.next()
    await english.next()
    assert first.events[-1].text == "你持有最小的牌，先出。"
    assert first.prompt.text.startswith("由你先出")
    assert [choice.label for choice in first.prompt.choices] == ["出牌"]

    with refused("MUST_LEAD") as caught:
        await leader.move("pass")
    assert caught.value.details().startswith("由你先出，不能過")
    with refused("NOT_YOUR_TURN") as caught:
        await follower.move("pass")
    assert caught.value.details().startswith("it is not your turn")

    card = first.private_view.zones[0].cards[0]
    await leader.move(card)
    suit = dict(zip("DCHS", "♦♣♥♠", strict=True))[card[-1]]
    assert (await chinese.next()).events[-1].text == f"你出 {suit}{card[:-1]}。"
    update = await english.next()
    assert update.events[-1].text == f"P{view.seat} plays {card}."
    assert card in update.prompt.text and update.prompt.text.isascii()

    translated, plain = await game_as_read_by(leader), await game_as_read_by(follower)
    assert translated.rules_page.startswith("# 大老二（鋤大弟）\n\n最先出完手牌的人獲勝。")
    assert translated.game.options[0].meaning == "一場比賽的局數"
    assert plain.rules_page.startswith("# Big Two\n")
    assert plain.game.options[0].meaning == "deals in a match"
