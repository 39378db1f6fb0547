"""What holds for every bot that the entry points list."""

import math
from random import Random

import pytest

from cardhall_bots.catalog import LADDER, choose_move, levels_of, needs_history
from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import hard as woodward_hard
from cardhall_games.chance import Chance
from cardhall_games.match import Match, situation_in
from cardhall_games.registry import find_game, game_ids
from cardhall_games.testing import tables_of

BOTS = [(game_id, level) for game_id in game_ids() for level in levels_of(game_id)]
LITTLE_EFFORT = Effort(share=0.02, seconds=math.inf)
STEPS_A_TABLE = 60


@pytest.fixture(autouse=True)
def few_deals_for_woodward(monkeypatch):
    """Its search ignores a very low effort. Fewer deals take the same paths in less time."""
    monkeypatch.setattr(woodward_hard, "_DEALS", dict.fromkeys(woodward_hard._DEALS, 1))


def turns(game, table, level):
    """Each turn of a match's beginning, with the bot's move, which is then made."""
    match = Match.start(game, table.seats, Chance(f"{level} {table}".encode()), table.given)
    for step in range(STEPS_A_TABLE):
        if match.is_over:
            return
        situation = match.situation(match.asked[0], with_history=needs_history(game.id, level))
        move = choose_move(situation, level, Random(step), LITTLE_EFFORT)
        yield step, match, situation, move
        match.play(situation.seat, move)


@pytest.mark.parametrize(("game_id", "level"), BOTS)
def test_a_bot_moves_legally_at_every_player_count_and_option(game_id, level):
    game = find_game(game_id)
    tables = tables_of(game)
    if level not in LADDER:  # a sparring bot leaves all but its trick to `medium`
        tables = {table.seats: table for table in tables}.values()
    for table in tables:
        assert list(turns(game, table, level)), table  # an illegal move raises


@pytest.mark.parametrize(("game_id", "level"), BOTS)
def test_changing_the_hidden_cards_gives_the_same_choice(game_id, level):
    game = find_game(game_id)
    table = next(table for table in tables_of(game) if table.seats == game.default_seats)
    changed = 0
    for step, match, situation, move in turns(game, table, level):
        world = game.sample(match.situation(situation.seat), Random(step))
        changed += world != match.state
        there = situation_in(game, match.options, world, situation.seat, situation.history)
        assert choose_move(there, level, Random(step), LITTLE_EFFORT) == move
    assert changed


@pytest.mark.parametrize(("game_id", "level"), [bot for bot in BOTS if not needs_history(*bot)])
def test_a_bot_that_declares_no_need_of_history_plays_the_same_with_it(game_id, level):
    game = find_game(game_id)
    for step, match, situation, move in turns(game, next(iter(tables_of(game))), level):
        assert not situation.history
        informed = match.situation(situation.seat)
        assert choose_move(informed, level, Random(step), LITTLE_EFFORT) == move
