"""The shared suite, over every game, player count and option."""

import pytest

from cardhall_games.registry import find_game, game_ids
from cardhall_games.testing import PLAYERS, check_declaration, check_table, tables_of


@pytest.mark.parametrize("game_id", game_ids())
def test_a_game_declares_itself_properly(game_id):
    check_declaration(find_game(game_id))


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("game_id", game_ids())
def test_every_property_holds_at_every_table(game_id, player):
    game = find_game(game_id)
    for table in tables_of(game):
        check_table(game, table, player)
