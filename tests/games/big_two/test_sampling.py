from random import Random

import pytest

from cardhall_games.big_two import GAME
from cardhall_games.big_two.dealing import opener
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.big_two.tables import by_suit


def hands_as_dealt(world, history):
    plays = [event for event in history if event.kind == "played"]
    return tuple(
        world.house.ranking.in_order(
            sum((event.cards for event in plays if event.seat == seat), hand)
        )
        for seat, hand in enumerate(world.hands)
    )


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8])
@pytest.mark.parametrize("options", [{}, {"must_open_with_lowest": True}, {"style": "taiwan"}])
def test_in_every_sampled_world_the_same_player_would_have_opened(players, options):
    rng = Random(players)
    for seed in range(4):
        match = Match.start(GAME, players, Chance(bytes([seed])), options)
        (leader,) = match.asked
        while not match.is_over:
            situation = match.situation(match.asked[0])
            world = GAME.sample(situation, rng)
            dealt = hands_as_dealt(world, situation.history)
            assert opener(dealt, world.dealer, world.house.ranking) == leader
            match.play(situation.seat, rng.choice(situation.moves))


def test_when_the_winner_leads_the_lowest_card_is_still_with_whoever_got_the_spare():
    rng = Random(1)
    match = Match.start(GAME, 3, Chance(b"spare"), {"style": "pusoy_dos", "deals": 4})
    while not match.is_over:
        situation = match.situation(match.asked[0])
        dealt = hands_as_dealt(GAME.sample(situation, rng), situation.history)
        assert [len(hand) for hand in dealt if str(hand[0]) == "3C"] == [18]
        match.play(situation.seat, rng.choice(situation.moves))


def test_an_unseen_card_turns_up_in_every_place_where_it_could_be():
    match = by_suit(3)
    play(match, "0 3D")
    situation, rng, card = match.situation(1), Random(1), match.hand(2)[-1]
    worlds = [GAME.sample(situation, rng) for _ in range(40)]
    places = {tuple(card in heap for heap in (*world.hands, world.undealt)) for world in worlds}
    assert {place.index(True) for place in places} == {0, 2, 3}
