from random import Random

import pytest

from cardhall_games.cards import Card, cards
from cardhall_games.chance import Chance
from cardhall_games.end320 import GAME
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.end320.tables import RANKED, check_round, stand_round, table


def samples(match, count=20):
    situation = match.situation(match.asked[0])
    return [GAME.sample(situation, Random(seed)) for seed in range(count)]


def test_unseen_cards_are_dealt_anew_and_the_pile_is_kept():
    match = table(*RANKED[:2])
    check_round(match)
    play(match, "0 discard KH KS", "1 discard 9H 9S QS")
    worlds = samples(match)
    assert {world.pile for world in worlds} == {cards("7C KH KS 9H 9S QS")}
    assert len({world.hands[1] for world in worlds}) == len(worlds)


def test_cards_shown_in_a_tie_stay_with_their_player():
    match = table("KS QS JS 9S 3S 2S", "KH QH JH 9H 3H 2H", end_hand=2, rounds=1, may_stand=True)
    check_round(match)
    stand_round(match)
    assert {world.hands[1] for world in samples(match)} == {match.hand(1)}


@pytest.mark.parametrize("seed", range(4))
def test_only_discards_are_in_a_stock_that_was_made_anew(seed):
    match = Match.start(GAME, 4, Chance(bytes([seed])), {"rounds": 8, "deals": 1})
    rng, recycled = Random(seed), set(Card)
    while match.asked:
        for world in samples(match, 1):
            assert world.betting == match.state.betting
            assert set(world.stock) <= recycled
        before, seat = match.state, match.asked[0]
        moves = [move for move in GAME.moves(before, seat) if move.verb not in ("fold", "allin")]
        move = moves[0] if before.phase == "betting" else rng.choice(moves)
        step = match.play(seat, move)
        if match.state.restocks > before.restocks:
            turned = [event.cards[0] for event in step.events if event.kind == "turned"]
            recycled = {*before.pile, *move.cards, *turned}
    assert match.state.restocks >= 2
