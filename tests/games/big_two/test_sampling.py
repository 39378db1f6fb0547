from random import Random

import pytest

from cardhall_games.big_two import GAME
from cardhall_games.big_two.combinations import in_order
from cardhall_games.big_two.dealing import opener
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.big_two.tables import by_suit


def hands_as_dealt(world, history):
    plays = [event for event in history if event.kind == "played"]
    return tuple(
        in_order(sum((event.cards for event in plays if event.seat == seat), hand))
        for seat, hand in enumerate(world.hands)
    )


@pytest.mark.parametrize("players", [3, 4, 5, 8])
@pytest.mark.parametrize("lowest_first", [False, True])
def test_in_every_sampled_world_the_same_player_would_have_opened(players, lowest_first):
    rng = Random(players)
    for seed in range(4):
        options = {"must_open_with_lowest": lowest_first}
        match = Match.start(GAME, players, Chance(bytes([seed])), options)
        (leader,) = match.asked
        while not match.is_over:
            situation = match.situation(match.asked[0])
            world = GAME.sample(situation, rng)
            assert opener(hands_as_dealt(world, situation.history), world.dealer) == leader
            match.play(situation.seat, rng.choice(situation.moves))


def test_an_unseen_card_turns_up_in_every_place_where_it_could_be():
    match = by_suit(3)
    play(match, "0 3D")
    situation, rng, card = match.situation(1), Random(1), match.hand(2)[-1]
    worlds = [GAME.sample(situation, rng) for _ in range(40)]
    places = {tuple(card in heap for heap in (*world.hands, world.undealt)) for world in worlds}
    assert {place.index(True) for place in places} == {0, 2, 3}
