from collections import Counter
from random import Random

from cardhall_games.cards import cards
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.testing import play
from cardhall_games.woodward import GAME
from tests.games.woodward.tables import JUNK, LOW_JUNK, TWO_SETS, deal, run_out_the_clock


def samples(match):
    situation = match.situation(match.asked[0])
    return [GAME.sample(situation, Random(seed)) for seed in range(20)]


def test_a_card_that_was_taken_or_bought_stays_in_that_hand_until_it_is_seen_to_leave():
    match = deal(TWO_SETS, JUNK, LOW_JUNK, options={"buy_before_laying_down": True})
    play(match, "0 take", "0 discard KC", "1 draw", "2 buy", "1 discard KS", "2 take")
    play(match, "2 discard KS", "0 take", "0 discard JC")
    states = samples(match)
    for state in states:
        assert set(cards("QC KS")) <= set(state.players[0].hand)
        assert set(cards("KC")) <= set(state.players[2].hand)
        assert state.pile == match.state.pile
    assert len({state.players[2].hand for state in states}) == len(states)


def test_a_stock_made_anew_holds_only_cards_that_were_discarded():
    match = Match.start(GAME, 8, Chance(b"restock"))
    while not match.state.restocks:
        pile = match.state.pile
        run_out_the_clock(match)
    for state in samples(match):
        assert Counter(state.stock) == Counter(match.state.stock) <= Counter(pile)
        assert (state.turns, state.restocks) == (match.state.turns, 1)
