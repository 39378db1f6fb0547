from collections import Counter
from random import Random

import pytest

from cardhall_games.cards import cards
from cardhall_games.chance import Chance
from cardhall_games.events import RESHUFFLED
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.sampling import recall
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.khanhoo.tables import table


def worlds(match, seat):
    return [GAME.sample(match.situation(seat), Random(seed)) for seed in range(20)]


def test_a_card_seen_to_be_taken_stays_in_that_hand_until_it_is_discarded():
    match = table("5H 9S", "KC")
    play(match, "0 discard 5H", "1 take", "1 discard KC")
    assert all(cards("5H")[0] in world.hands[1] for world in worlds(match, 0))
    play(match, "0 draw", "0 discard 9S", "1 draw", "1 discard 5H")
    assert recall(match.situation(0)).held[1] == ()
    assert {world.pile for world in worlds(match, 0)} == {cards("KC 9S 5H")}


def test_a_shown_twin_stays_in_that_hand():
    match = table("5H", "5H", "", "")
    play(match, "0 discard 5H", "2 pass", "3 pass", "1 show")
    assert all(cards("5H")[0] in world.hands[1] for world in worlds(match, 2))


def test_a_claimant_holds_cards_for_the_points_announced():
    match = table("2S", "JK", "AH 3D")
    play(match, "0 discard 2S", "2 bump AH 3D")
    for world in worlds(match, 1):
        assert world.claims[0].pair == cards("AH 3D")
        assert set(cards("AH 3D")) <= set(world.hands[2])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_what_is_recalled_is_true(seats):
    match, rng = Match.start(GAME, seats, Chance(b"memory")), Random(seats)
    for _ in range(400):
        situation, state = match.situation(match.asked[0]), match.state
        memory = recall(situation)
        assert (memory.pile, memory.restocks) == (state.pile, state.restocks)
        assert Counter(state.stock) <= Counter(memory.stockable) <= Counter(memory.unseen)
        for known, hand in zip(memory.held, state.hands, strict=True):
            assert Counter(known) <= Counter(hand)
        match.play(situation.seat, rng.choice(situation.moves))
    assert seats == 4 or RESHUFFLED in [event.kind for event in match.events]


def test_a_new_stock_is_sampled_from_the_cards_that_were_shuffled_into_it():
    match = table("", "", "")
    while not match.state.restocks:
        match.play(match.asked[0], GAME.timeout_move(match.state, match.asked[0]))
    for world in worlds(match, match.asked[0]):
        assert sorted(world.stock) == sorted(match.state.stock)
