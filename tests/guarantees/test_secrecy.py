"""Two matches that differ only in cards a seat cannot know look the same to it, at the wire."""

import re
from dataclasses import replace

import grpc
import pytest

from cardhall.v1.cards_pb2 import Move
from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall_engine.settings import EngineSettings
from cardhall_engine.storage.tables import RequestResult, TableStore
from cardhall_engine.table import seats
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.summary import describe_table
from cardhall_games.options import option_text
from cardhall_games.registry import find_game
from cardhall_runtime.bot_tasks import QUEUE
from cardhall_runtime.leases import now_ms
from tests.engine.driver import driving, fresh_id, task_in
from tests.guarantees.twins import Stacked, make_twins
from tests.support.waiting import eventually

TABLES = [
    ("big-two", 3, {}),
    ("big-two", 6, {"pass_locks_out": True}),
    ("khanhoo", 2, {"target": 1}),
    ("khanhoo", 3, {"target": 1}),
    ("khanhoo", 4, {"target": 1}),
    ("ramchi", 3, {"deals": 1, "four_of_a_kind": False}),
    ("end320", 4, {"deals": 1}),
    ("woodward", 3, {"buy_before_laying_down": True}),
]
# At the end of a deal of Khanhoo or Woodward nearly every card has been seen.
CASES = [(*table, False, number) for table in TABLES for number in range(2)]
CASES += [(*table, True, 0) for table in TABLES if table[0] in ("big-two", "ramchi", "end320")]

# What differs between any two tables: ids, the shuffle's hash, random tags and the time.
INCIDENTAL = re.compile(r'(?<=")[0-9a-f]{16}(?=")|[0-9a-f]{64}|(?<=\d-)[0-9a-f]{8}|_time \{[^}]*\}')


@pytest.fixture
async def hall(without_workers):
    async with driving(without_workers) as driver:
        yield driver


@pytest.mark.parametrize(("game", "players", "options", "whole_deal", "number"), CASES)
async def test_hidden_cards_change_nothing_that_is_sent(
    hall, game, players, options, whole_deal, number
):
    twins = make_twins(find_game(game), players, options, number, whole_deal=whole_deal)
    first, second = [await all_that_is_sent(hall, twins, pile) for pile in twins.piles]
    assert first == second


async def test_a_card_that_the_seat_can_know_is_noticed(hall):
    twins = make_twins(find_game("end320"), 4, {}, 0, whole_deal=False)
    twins = replace(twins, moves=[], observer=1)
    pile = list(twins.piles[0])
    pile[6], pile[-1] = pile[-1], pile[6]
    first, second = [await all_that_is_sent(hall, twins, each) for each in (twins.piles[0], pile)]
    assert first["seat"] != second["seat"]
    assert first["spectator"] == second["spectator"]


async def all_that_is_sent(hall, twins, pile):
    players = await deal(hall, twins, pile)
    observer, spectator = players[twins.observer], await hall.newcomer(players[0].table)
    viewers = {"seat": observer, "spectator": spectator}
    streams = {
        name: each.watch(legal_moves=True, suggestion=True) for name, each in viewers.items()
    }
    sent = {name: [await stream.next()] for name, stream in streams.items()}

    for seat, move in twins.moves:
        if seat == twins.observer:
            sent["seat"] += await probe(observer, twins)
        await players[seat].move(str(move))
    for name, viewer in viewers.items():
        sent[name] += [await viewer.view(), *await viewer.events(), await viewer.watch().next()]
    sent["seat"] += await probe(observer, twins)
    if (await observer.view()).HasField("prompt"):
        await observer.call("LeaveTable")
        sent["bot"] = [await eventually(lambda: task_for(hall, observer.table.id))]

    await hall.internal("StopTable", table_id=observer.table.id)
    for name, stream in streams.items():
        sent[name] += await stream.until_the_end()
    return {name: [INCIDENTAL.sub("", str(each)) for each in seen] for name, seen in sent.items()}


async def deal(hall, twins, pile):
    """A table stored by the engine's own code, but dealt from `pile`."""
    ids = [fresh_id() for _ in range(twins.seats)]
    options = {name: option_text(value) for name, value in twins.options.items()}
    request = CreateTableRequest(
        table_id=fresh_id(),
        settings={"game": twins.game.id, "players": twins.seats, "options": options},
        occupants=[{"player_id": each, "name": f"P{seat}"} for seat, each in enumerate(ids)],
    )
    unused = {"redis_url": "redis://x", "broker_url": "redis://x", "internal_secret": "s" * 16}
    settings = EngineSettings(**unused, turn_seconds=0, bot_pause_ms=0, seat_seconds=3600)
    storage = TableStore(hall.store, record_days=1)
    table = await storage.create(new_table(request, settings, now_ms()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seats, "mix_seed", lambda *_, **__: twins.seed)
        patch.setattr(seats, "RecordingChance", lambda seed: Stacked(seed, pile))
        for seat in range(twins.seats):
            change = seats.take_seat(table, seat, table.setup.commitment, "", now_ms())
            assert await storage.commit(table, change, None, RequestResult(b""))
            table = change.table
    return [await hall.newcomer(describe_table(table), each) for each in ids]


async def probe(player, twins):
    """What the engine says to moves that name a card which lies elsewhere in the other deal."""
    moved = next(one for one, other in zip(*twins.piles, strict=True) if one != other)
    answers = [await player.call("ListLegalMoves")]
    for verb in twins.game.verbs:
        text = f"{verb.name} {moved}" if verb.max_groups == 1 else verb.example
        try:
            answers.append(await player.call("PreviewMove", move=Move(text=text)))
        except grpc.aio.AioRpcError as error:
            answers.append((error.code(), error.details(), tuple(error.trailing_metadata())))
    return answers


def task_for(hall, table_id):
    while message := hall.deployment.broker.client.rpop(QUEUE):
        if (task := task_in(message)).update.table.id == table_id:
            assert task.history
            task.token, task.resent = "", False
            return task
    return None
