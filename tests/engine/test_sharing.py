"""The order in which real engines queue bots' turns. The tests stand in for the workers."""

import pytest

from cardhall_engine.bots.broker import Priority
from tests.engine.driver import driving, task_in
from tests.support.deployment import Deployment
from tests.support.waiting import eventually


@pytest.fixture
async def hall(tmp_path):
    with Deployment(tmp_path, matchmakers=0, workers=0, durable=False) as deployment:
        async with driving(deployment) as hall:
            yield hall


def queued(hall, priority):
    """The tables that have tasks queued, in the order in which workers would take them."""
    messages = hall.deployment.broker.client.lrange(priority.queue, 0, -1)
    return [task_in(message).update.table.id for message in reversed(messages)]


async def deserted_table(hall, level):
    (player,) = await hall.table("ramchi", players=1, bots=[level] * 2, seated=False)
    await player.call("LeaveTable")
    return player


async def test_a_player_with_many_tables_does_not_keep_another_waiting(hall):
    occupants = [{"player_id": "greedy", "name": "G"}, *[{"bot_level": "hard"}] * 2]
    settings = {"game": "ramchi", "options": {"four_of_a_kind": "false"}}
    for number in range(3):
        made = await hall.internal(
            "CreateTable", table_id=f"greedy00{number}", settings=settings, occupants=occupants
        )
        await (await hall.newcomer(made.table, "greedy")).sit()
    await eventually(lambda: len(queued(hall, Priority.WAITING)) == 6)
    (other,) = await hall.table("ramchi", players=1, bots=["easy"] * 2)
    await eventually(lambda: len(queued(hall, Priority.WAITING)) == 8)
    assert queued(hall, Priority.WAITING)[1:3] == [other.table.id] * 2
    (engine,) = hall.deployment.engines
    await eventually(lambda: engine.metric("cardhall_bot_queue_depth", priority="waiting") == 8)


async def test_a_deserted_table_goes_last_until_its_player_comes_back(hall):
    player = await deserted_table(hall, "easy")
    await eventually(lambda: len(queued(hall, Priority.DESERTED)) == 3)
    assert not queued(hall, Priority.WAITING)
    await player.sit()
    await eventually(lambda: queued(hall, Priority.WAITING) == [player.table.id] * 2)
