from itertools import islice
from random import Random

from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.sampling import DealSampler
from cardhall_games.cards import Rank, cards
from cardhall_games.testing import play
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing
from tests.bots.woodward.masks import cards_in, held, with_wilds_alike
from tests.games.woodward.tables import JUNK, LAY_TWO_SETS, LOW_JUNK, TWO_SETS, deal


def sampler_for(match):
    return DealSampler(
        Position.of(match.situation(match.asked[0])), about=500, swaps=16, rng=Random(0)
    )


def share_of_hands(match, seat, holds):
    deals = sampler_for(match)
    hand = deals.hand(seat)
    return sum(holds(held(hand, bit)) for bit in range(deals.count)) / deals.count


def test_each_deal_has_every_unseen_card_once_and_a_taken_card_in_its_hand():
    match = deal(LOW_JUNK, JUNK, TWO_SETS, upcard="3H", round=4)
    play(match, "0 take", "0 discard JS", "1 draw", "1 discard KS")
    state, deals = match.state, sampler_for(match)
    hidden = with_wilds_alike(state.players[0].hand + state.players[1].hand + state.stock)
    first, second = deals.hand(0), deals.hand(1)
    draws = list(islice(deals.draws(), len(state.stock)))
    for bit in range(0, deals.count, 7):
        stock = [card for drawn in draws for card in cards_in(drawn, bit)]
        assert len(held(first, bit)) == len(held(second, bit)) == 10
        assert cards("3H")[0] in held(first, bit)
        assert sorted([*held(first, bit), *held(second, bit), *stock]) == sorted(hidden)


def test_a_rival_is_dealt_more_of_a_rank_that_they_took_than_of_one_that_they_left():
    def has_two_sevens(hand):
        return sum(card.rank is Rank.SEVEN for card in hand) >= 2

    def share_after(move):
        match = deal(LOW_JUNK, JUNK, upcard="7D", round=4)
        play(match, f"0 {move}", "0 discard JS")
        return share_of_hands(match, 0, has_two_sevens)

    assert share_after("take") > 0.7
    assert share_after("draw") < 0.1


def test_a_rival_who_did_not_lay_down_is_seldom_dealt_the_contract():
    def has_contract(hand):
        return not cards_missing(hand, CONTRACTS[1])

    match = deal(LOW_JUNK, JUNK)
    assert share_of_hands(match, 1, has_contract) > 0.2
    play(match, "0 draw", "0 discard 4C")
    assert share_of_hands(match, 0, has_contract) < 0.1


def test_a_rival_who_is_down_is_seldom_dealt_a_card_that_they_could_have_added():
    match = deal(TWO_SETS, JUNK, stock="KH")
    play(match, "0 draw", f"0 {LAY_TWO_SETS}", "0 discard KH")
    assert share_of_hands(match, 0, lambda hand: any(card.rank in (5, 9) for card in hand)) < 0.05
