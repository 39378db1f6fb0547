"""Holds the playout to the real rules."""

import math
from collections import Counter
from functools import reduce
from random import Random

import pytest

from cardhall_bots.woodward.bitsliced.hands import WILD, one_card
from cardhall_bots.woodward.bitsliced.masks import Blocks, low_bits, or_each
from cardhall_bots.woodward.bitsliced.melds import SlicedMelds
from cardhall_bots.woodward.bitsliced.plans import ContractPlan
from cardhall_bots.woodward.bitsliced.playout import Playout, SlicedPlayer
from cardhall_bots.woodward.melding import meld_all
from cardhall_games.cards import cards, spell, without
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, lay_downs
from cardhall_games.woodward.melds import TWO_PACKS, as_run, as_set, points
from cardhall_games.woodward.rules import read_contract
from tests.bots.woodward.masks import cards_in, has, held, one_to_a_bit, with_wilds_alike

DECK = with_wilds_alike(TWO_PACKS)
DEALS = 60
SEATS = 3
# By round. A greedy plan errs mostly where a run and a set compete for a card.
LEAST_SHARE_EXACT = {1: 0.99, 2: 0.93, 3: 0.99, 4: 0.99, 5: 0.88}


def one_card_to_a_bit(some):
    return reduce(or_each, [one_card(card, 1 << bit) for bit, card in enumerate(some)])


def dealt(contract, rng):
    """A round in each deal, and the cards that its turns will draw."""
    decks = [rng.sample(DECK, len(DECK)) for _ in range(DEALS)]
    hands = [one_to_a_bit([deck[seat * 10 :][:10] for deck in decks]) for seat in range(SEATS)]
    players = [SlicedPlayer(hand, 0, contract, low_bits(DEALS)) for hand in hands]
    top, *draws = [one_card_to_a_bit(column) for column in zip(*decks, strict=True)][SEATS * 10 :]
    return Playout(contract, players, SlicedMelds.of([]), top, Blocks(1, DEALS), rng), draws


def after_adding(some, melds):
    """Every table that the rules let these cards make."""
    if not some:
        return {melds}
    return {
        table
        for card in set(some)
        for place, meld in enumerate(melds)
        if card in meld.takes()
        for end in (meld.open_ends() if meld.is_run and card is WILD else [""])
        for table in after_adding(
            without(some, [card]), (*melds[:place], meld.plus(card, end), *melds[place + 1 :])
        )
    }


def after_laying(some, melds, contract):
    return {
        table
        for way in lay_downs(some, contract)
        for table in after_adding(
            without(some, sum(way, ())), melds + read_contract(way, contract, 0)
        )
    }


@pytest.mark.parametrize("number", CONTRACTS)
def test_every_turn_of_a_playout_is_one_that_the_rules_allow(number):
    """The playout doesn't say where a card went, so each deal keeps every table that would do."""
    contract, rng = CONTRACTS[number], Random(number)
    playout, draws = dealt(contract, rng)
    tables = [{()} for _ in range(DEALS)]
    for turn, drawn in enumerate(draws[:48]):
        player = playout.players[turn % SEATS]
        before, was_down, was_playing, top = player.hand, player.down, playout.playing, playout.top
        takes = playout.takes(player)
        playout.play_turn(player, drawn, takes)
        for bit in range(DEALS):
            kept = held(player.hand, bit)
            if not has(was_playing, bit):
                assert kept == held(before, bit)
                continue
            gained = cards_in(top if has(takes, bit) else drawn, bit)
            discard = cards_in(playout.top, bit)
            melded = tuple(sorted(without(held(before, bit) + gained, kept + discard)))
            is_out = not has(playout.playing, bit)
            assert len(gained) == 1
            assert len(discard) == 1 or (is_out and not discard)
            assert is_out == (set(kept) <= {WILD})
            if has(was_down, bit):
                ways = [after_adding(melded, table) for table in tables[bit]]
            elif has(player.down, bit):
                ways = [after_laying(melded, table, contract) for table in tables[bit]]
            else:
                ways = [] if melded else [tables[bit]]
            tables[bit] = set().union(*ways)
            assert tables[bit], spell(melded)
    assert playout.playing.bit_count() < DEALS / 4


@pytest.mark.parametrize("number", CONTRACTS)
def test_a_plan_never_counts_too_few_missing_cards_and_seldom_too_many(number):
    contract, rng = CONTRACTS[number], Random(number)
    hands = [tuple(sorted(rng.sample(DECK, 11))) for _ in range(3000)]
    everywhere = low_bits(len(hands))
    plan = ContractPlan(one_to_a_bit(hands), contract, everywhere)
    errors = Counter(
        sum(has(mask, bit) for mask in plan.missing) - cards_missing(hand, contract)
        for bit, hand in enumerate(hands)
    )
    assert min(errors) == 0
    assert errors[0] / len(hands) > LEAST_SHARE_EXACT[number]


def test_the_playout_adds_the_cards_that_the_bots_would():
    melds = as_run(cards("5H 6H 7H 8H"), 0), as_run(cards("3S 4S 5S 6S"), 1)
    melds += (as_set(cards("9S 9C 9D"), 1),)
    written = ["9H 10H KC", "4H 3H 3H 9C 9C", "2D 10H JH", "2D AS QC", "2D KC 4D", "10H 7D"]
    hands = [cards(text) for text in written]
    everywhere = low_bits(len(hands))
    table = SlicedMelds.of([(melds, everywhere)])
    _, left = table.take_from(one_to_a_bit(hands), everywhere)
    for bit, hand in enumerate(hands):
        naturals = [card for card in held(left, bit) if card is not WILD]
        assert naturals == sorted(meld_all(hand, melds).stuck), spell(hand)


def test_hands_are_scored_as_the_rules_score_them():
    rng = Random(0)
    hands = [rng.sample(DECK, size) for size in range(len(DECK) + 1)]
    assert list(one_to_a_bit(hands).points(len(hands))) == [points(hand) for hand in hands]


@pytest.mark.parametrize(("deadline", "plays"), [(math.inf, True), (-math.inf, False)])
def test_a_playout_stops_at_its_deadline(deadline, plays):
    playout, draws = dealt(CONTRACTS[1], Random(0))
    playout.finish(draws, deadline)
    assert (playout.playing != low_bits(DEALS)) is plays
