from itertools import count
from random import Random

import pytest

from cardhall_bots.end320.actions import discard_or_stand
from cardhall_bots.end320.drawing import DOUBLER, SWAP_ONE, TEN, DrawPolicy
from cardhall_games.chance import Chance
from cardhall_games.end320 import GAME
from cardhall_games.match import Match
from tests.games.end320.tables import check_round

TABLES = [
    (4, {}),
    (2, {"rounds": 8, "jokers": 1}),
    (3, {"draw_cards": "odd", "may_stand": True, "rounds": 6}),
    (4, {"end_hand": 2, "aces_double_add_on": True}),
]


def compare_with_the_rules(match, rng):
    start = match.state
    drawing = DrawPolicy(start.rules)
    thresholds = {seat: rng.choice([SWAP_ONE, 6, TEN, DOUBLER]) for seat in start.in_turn}
    hands = [list(hand) for hand in start.hands]
    while match.asked:
        check_round(match)
        seat = match.asked[0]
        # Of two cards of one grade either may go, so the playout gets the hand in the rules' order.
        hands[seat] = list(match.hand(seat))
        before, numbers = match.state, count(match.state.restocks + 1)
        stock, pile = list(before.stock), list(before.pile)
        turns = [(seat, thresholds[seat], thresholds[seat])]

        def restock(discards, numbers=numbers):
            return list(match.chance.shuffle(discards, 1, next(numbers)))

        match.play(seat, discard_or_stand(drawing.split(hands[seat], thresholds[seat])[0]))
        drawing.play_out(hands, stock, pile, turns, restock)
        assert sorted(hands[seat]) == sorted(match.hand(seat))
        assert (tuple(stock), tuple(pile)) == (match.state.stock, match.state.pile)

    strengths = [drawing.strength(hand, pile[-1]) for hand in hands]
    winners = [event.seat for event in match.events if event.kind == "won_pot"]
    assert sorted(winners) == [s for s, each in enumerate(strengths) if each == max(strengths)]
    return match.state.restocks


@pytest.mark.parametrize(("seats", "options"), TABLES)
def test_the_playout_draws_restocks_and_picks_winners_as_the_rules_do(seats, options):
    restocks = 0
    for seed in range(40):
        match = Match.start(GAME, seats, Chance(bytes([seed])), {"deals": 1, **options})
        restocks += compare_with_the_rules(match, Random(seed))
    assert restocks
