import asyncio

import pytest

from cardhall.v1 import record_pb2, table_pb2
from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.seats import take_seat
from cardhall_engine.table.summary import result_of
from cardhall_games.registry import game_ids
from cardhall_runtime.ended import claim_ended
from cardhall_wire.replay import replay_record
from tests.engine.driver import SETTINGS, fresh_id, play_out, refused, whose_turn
from tests.support.waiting import eventually


@pytest.mark.parametrize("game", game_ids())
async def test_a_match_is_played_through_two_engines_in_turn(hall, game):
    players = await hall.table(game, players=3)
    streams = [player.watch(engine=seat % 2) for seat, player in enumerate(players)]
    firsts = [await stream.next() for stream in streams]
    listening = asyncio.gather(*(stream.until_the_end() for stream in streams))

    receipts = await play_out(players, engines=2)

    record = await players[0].record()
    assert len(list(replay_record(record))) == len(receipts) + 1
    stored = [
        (step, move.partition(" ")[2])
        for step, move in zip(record.steps, record.moves, strict=True)
    ]
    assert sorted((receipt.step, receipt.move) for receipt in receipts) == sorted(stored)
    for first, updates in zip(firsts, await listening, strict=True):
        news = [update.sequence for update in updates if update.events]
        assert news == list(range(first.sequence + 1, updates[-1].sequence + 1))
        assert updates[-1].result == record.result


@pytest.mark.parametrize("game", game_ids())
async def test_workers_finish_a_match_that_its_player_left(hall, game):
    (player,) = await hall.table(game, players=1, bots=["easy", "easy"])
    stream = player.watch()
    await stream.next()
    await player.call("LeaveTable")

    *_, last = await stream.until_the_end()

    assert last.table.status == table_pb2.TABLE_STATUS_FINISHED
    record = await player.record()
    own = [index for index, move in enumerate(record.moves) if move.startswith("0 ")]
    assert [(mark.move, mark.kind) for mark in record.marks] == [
        (index, record_pb2.MARK_KIND_STAND_IN) for index in own
    ]


async def test_ramchi_bots_offer_to_stop_when_a_person_is_seated(hall):
    (player,) = await hall.table("ramchi", 1, ["random", "easy"], {"deals": 9, "chips": 500})
    while not (view := await player.view_once(_asks_or_ended)).HasField("result"):
        move = view.prompt.suggestion
        move.modifier = "stop" if move.verb == "arrange" else ""
        await player.move(move)
    assert view.view.deal == 1


def _asks_or_ended(view):
    return view.HasField("prompt") or view.HasField("result")


async def test_the_deal_waits_for_everyone_to_echo_the_commitment(hall):
    first, second = await hall.table("khanhoo", players=2, seated=False)
    with refused("WRONG_COMMITMENT"):
        await first.sit(commitment="0" * 64)
    with refused("BAD_REQUEST"):
        await first.sit(randomness="two\nlines")
    waiting = await first.sit(randomness="one")
    assert (waiting.table.status, waiting.HasField("view")) == (
        table_pb2.TABLE_STATUS_WAITING,
        False,
    )
    with refused("NOT_STARTED"):
        await first.move("draw")

    await first.sit(randomness="again")
    assert (await second.sit(randomness="two")).table.status == table_pb2.TABLE_STATUS_PLAYING

    await hall.internal("StopTable", table_id=first.table.id)
    assert (await first.record()).randomness == ["one", "two"]


def test_a_match_can_end_at_the_deal():
    """In Ramchi, when 2D is face up and someone holds four of a kind."""
    settings = {"game": "ramchi", "options": {"deals": "1"}}
    occupants = [{"player_id": "a", "name": "A"}, {}, {}]
    request = CreateTableRequest(table_id="table123", settings=settings, occupants=occupants)
    table = new_table(request, SETTINGS, now=0).table
    deals = (take_seat(table, 0, table.setup.commitment, str(n), now=0) for n in range(20_000))
    ended = next(change for change in deals if change.table.has_ended)
    assert (ended.table.asked, ended.entry.events[-1].kind) == ((), "match_ended")
    assert sorted(result_of(ended.table).totals) == [48, 48, 54]


async def test_making_a_table_twice_gives_the_first(hall):
    occupants = [{"player_id": "a", "name": "A"}, {"bot_level": ""}]
    request = {"table_id": fresh_id(), "settings": {"game": "khanhoo", "players": 2}}
    made = [await hall.internal("CreateTable", **request, occupants=occupants) for _ in range(2)]
    assert made[0] == made[1]
    assert made[0].table.occupants[1].bot_level == "medium"
    assert made[0].table.settings.turn_seconds == 0


@pytest.mark.parametrize(
    ("asked", "reason", "words"),
    [
        ({"settings": {"game": "big tow"}}, "UNKNOWN_GAME", "did you mean big-two"),
        ({"settings": {"game": "ramchi", "players": 4}}, "BAD_PLAYER_COUNT", "exactly 3"),
        ({"settings": {"game": "big2", "options": {"deal": "2"}}}, "UNKNOWN_OPTION", "deals"),
        ({"settings": {"game": "big2", "options": {"deals": "0"}}}, "BAD_OPTION_VALUE", "1 to 50"),
        ({"settings": {"game": "big2", "turn_seconds": -1}}, "BAD_REQUEST", "turn_seconds"),
        ({"settings": {"game": "big2"}, "bot_levels": ["expert"]}, "UNKNOWN_BOT", "hard"),
    ],
)
async def test_bad_settings_are_refused_with_what_is_allowed(hall, asked, reason, words):
    with refused(reason) as caught:
        await hall.internal("CheckSettings", **asked)
    assert words in caught.value.details()


async def test_there_is_no_record_until_the_end(hall):
    players = await hall.table()
    with refused("NOT_ENDED"):
        await players[0].record()


async def test_a_stopped_table_keeps_a_sealed_answer_and_queues_one_result(hall):
    players = await hall.table("ramchi", players=3)
    player, view = await whose_turn(players)
    receipt = await player.move(view.prompt.suggestion)

    for _ in range(2):
        await hall.internal("StopTable", table_id=player.table.id)

    record = await player.record()
    assert (record.status, record.moves) == (table_pb2.TABLE_STATUS_STOPPED, [f"0 {receipt.move}"])
    assert len(list(replay_record(record))) == 2

    async def results():
        return [each for each, _ in await claim_ended(hall.store) if each.table.id == record.table]

    assert len(await eventually(results)) == 1


async def test_an_ended_table_expires_whole(hall):
    players = await hall.table()
    await play_out(players)
    keys = await hall.store.redis.keys(f"*{players[0].table.id}")
    assert len(keys) == 3
    assert all([await hall.store.redis.ttl(key) > 0 for key in keys])
