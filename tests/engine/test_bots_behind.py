"""The engine reports its bots as behind only when refusing new tables would help."""

import pytest


async def queue_for(engine, players, each=1):
    for player in range(players):
        await engine.queue_up(each, f"player {player}")


@pytest.mark.parametrize(
    ("players", "each", "seconds", "is_behind"),
    [(20, 1, 1.5, True), (19, 1, 1.5, False), (20, 1, 0.5, False), (1, 100, 9, False)],
    ids=["many wait long", "fewer wait", "they wait briefly", "one player has many tables"],
)
async def test_it_takes_late_answers_and_many_players(engine, players, each, seconds, is_behind):
    await engine.time_answers([seconds])
    await queue_for(engine, players, each)
    assert await engine.turns.are_behind() == is_behind


async def test_bots_are_not_behind_once_the_workers_have_stopped(engine):
    await engine.time_answers([1.5])
    await queue_for(engine, 20)
    engine.now += 2
    assert not await engine.turns.are_behind()
