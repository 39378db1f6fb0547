from math import inf
from random import Random

import pytest

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import hard, medium
from cardhall_bots.woodward.evaluator import evaluate
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.testing import play
from cardhall_games.woodward import GAME
from tests.games.woodward.tables import JUNK, LAY_RUN_AND_SET, LOW_JUNK, after_drawing, deal

EFFORT = Effort(share=0, seconds=inf)


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(hard, "_DEALS", dict.fromkeys(hard._DEALS, 100))


def estimates(match):
    situation = match.situation(match.asked[0])
    found = evaluate(situation, situation.moves, Random(0), EFFORT)
    assert found[0].move == hard.choose(situation, Random(0), EFFORT)
    assert {each.move for each in found} == set(situation.moves)
    return {str(each.move): each for each in found}


def test_discarding_a_wild_in_the_last_round_costs_far_more_than_the_noise():
    found = estimates(after_drawing("5H 6H 7H 9S 9C 9D 4C 4D 2C AS", "10D", round=5))
    best, blunder = next(iter(found.values())), found["discard 2C"]
    assert best.chance - blunder.chance > 5 * blunder.noise > 0
    assert blunder.reason == "leaves you 2 cards short of the contract, holding 10 points"


@pytest.mark.parametrize(("totals", "low", "high"), [([0, 60], 0.95, 1), ([60, 0], 0, 0.05)])
def test_the_chance_follows_the_standings(totals, low, high):
    found = estimates(deal(LOW_JUNK, JUNK, round=5, totals=totals))
    assert low <= found["draw"].chance <= high


def test_drawing_and_taking_are_explained_by_the_contract():
    found = estimates(deal("KS KD 5H 5S 5C 3D 7C 8H 9S 10D", JUNK, upcard="KC"))
    assert found["take"].reason == "completes the contract"
    assert found["draw"].reason == "13 of the 93 unseen cards would help the contract"


def test_going_out_beats_keeping_the_contract_back():
    best, *others = estimates(after_drawing("5H 5S 5D 9S 9C 9D 2C 9H 5C 5C", "KC")).values()
    assert best.reason == "lets you go out"
    assert all(best.chance > each.chance for each in others if each.move.verb == "discard")


def test_buying_a_card_that_fits_nothing_lowers_the_chance():
    match = deal("5H 6H 7H 8H 9S 9C 9D 3H JC QD", JUNK, LOW_JUNK, round=2, stock="KH KS")
    play(
        match, "0 draw", f"0 {LAY_RUN_AND_SET}", "0 discard KH", "1 draw", "1 discard KS", "2 draw"
    )
    found = estimates(match)
    assert found["buy"].chance < found["pass"].chance
    assert found["buy"].reason == "no meld on the table takes KS"


def test_every_listed_move_of_a_careless_player_is_valued():
    match, rng = (
        Match.start(GAME, 3, Chance(b"careless"), {"buy_before_laying_down": True}),
        Random(1),
    )
    verbs = set()
    while match.state.round == 1:
        situation = match.situation(match.asked[0])
        moves = situation.moves
        if rng.random() < 0.1 or not verbs.issuperset(move.verb for move in moves):
            verbs.update(each.move.verb for each in estimates(match).values())
        usual = medium.choose(situation, rng, EFFORT)
        match.play(situation.seat, rng.choice(moves) if rng.random() < 0.2 else usual)
    assert verbs == {"draw", "take", "buy", "pass", "lay", "add", "discard"}
