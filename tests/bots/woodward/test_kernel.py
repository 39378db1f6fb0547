"""Holds the kernel to the real rules."""

import math
from collections import Counter
from functools import reduce
from random import Random

import pytest

from cardhall_bots.woodward.kernel.hands import WILD, one_card
from cardhall_bots.woodward.kernel.lanes import Blocks, either, first_lanes
from cardhall_bots.woodward.kernel.melds import Melds
from cardhall_bots.woodward.kernel.plans import Plan
from cardhall_bots.woodward.kernel.playout import Player, Playout
from cardhall_bots.woodward.shedding import shed
from cardhall_games.cards import cards, spell, without
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, lay_downs
from cardhall_games.woodward.melds import TWO_PACKS, as_run, as_set, points
from cardhall_games.woodward.rules import read_contract
from tests.bots.woodward.lanes import cards_in, has, held, one_to_a_lane, with_wilds_alike

DECK = with_wilds_alike(TWO_PACKS)
LANES = 60
SEATS = 3


def in_lanes(some):
    return reduce(either, [one_card(card, 1 << lane) for lane, card in enumerate(some)])


def dealt(contract, rng):
    """A round in each lane, and the cards that its turns will draw."""
    decks = [rng.sample(DECK, len(DECK)) for _ in range(LANES)]
    hands = [one_to_a_lane([deck[seat * 10 :][:10] for deck in decks]) for seat in range(SEATS)]
    players = [Player(hand, 0, contract, first_lanes(LANES)) for hand in hands]
    top, *draws = [in_lanes(column) for column in zip(*decks, strict=True)][SEATS * 10 :]
    return Playout(contract, players, Melds.of([]), top, Blocks(1, LANES), rng), draws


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
    """The kernel doesn't say where a card went, so each lane keeps every table that would do."""
    contract, rng = CONTRACTS[number], Random(number)
    playout, draws = dealt(contract, rng)
    tables = [{()} for _ in range(LANES)]
    for turn, drawn in enumerate(draws[:48]):
        player = playout.players[turn % SEATS]
        before, was_down, was_playing, top = player.hand, player.down, playout.playing, playout.top
        takes = playout.takes(player)
        playout.play_turn(player, drawn, takes)
        for lane in range(LANES):
            kept = held(player.hand, lane)
            if not has(was_playing, lane):
                assert kept == held(before, lane)
                continue
            gained = cards_in(top if has(takes, lane) else drawn, lane)
            discard = cards_in(playout.top, lane)
            melded = tuple(sorted(without(held(before, lane) + gained, kept + discard)))
            is_out = not has(playout.playing, lane)
            assert len(gained) == 1
            assert len(discard) == 1 or (is_out and not discard)
            assert is_out == (set(kept) <= {WILD})
            if has(was_down, lane):
                ways = [after_adding(melded, table) for table in tables[lane]]
            elif has(player.down, lane):
                ways = [after_laying(melded, table, contract) for table in tables[lane]]
            else:
                ways = [] if melded else [tables[lane]]
            tables[lane] = set().union(*ways)
            assert tables[lane], spell(melded)
    assert playout.playing.bit_count() < LANES / 4


@pytest.mark.parametrize("number", CONTRACTS)
def test_a_plan_never_flatters_a_hand_and_seldom_wrongs_it(number):
    contract, rng = CONTRACTS[number], Random(number)
    hands = [tuple(sorted(rng.sample(DECK, 11))) for _ in range(400)]
    everywhere = first_lanes(len(hands))
    plan = Plan(one_to_a_lane(hands), contract, everywhere, everywhere)
    errors = Counter(
        sum(has(lanes, lane) for lanes in plan.missing) - cards_missing(hand, contract)
        for lane, hand in enumerate(hands)
    )
    assert min(errors) == 0
    assert errors[0] / len(hands) > 0.9


def test_the_kernel_adds_the_cards_that_the_bots_would():
    melds = as_run(cards("5H 6H 7H 8H"), 0), as_run(cards("3S 4S 5S 6S"), 1)
    melds += (as_set(cards("9S 9C 9D"), 1),)
    written = ["9H 10H KC", "4H 3H 3H 9C 9C", "2D 10H JH", "2D AS QC", "2D KC 4D", "10H 7D"]
    hands = [cards(text) for text in written]
    everywhere = first_lanes(len(hands))
    table = Melds.of([(melds, everywhere)])
    _, left = table.take_from(one_to_a_lane(hands), everywhere, everywhere)
    for lane, hand in enumerate(hands):
        naturals = [card for card in held(left, lane) if card is not WILD]
        assert naturals == sorted(shed(hand, melds).stuck), spell(hand)


def test_hands_are_scored_as_the_rules_score_them():
    rng = Random(0)
    hands = [rng.sample(DECK, size) for size in range(len(DECK) + 1)]
    assert list(one_to_a_lane(hands).points(len(hands))) == [points(hand) for hand in hands]


@pytest.mark.parametrize(("deadline", "plays"), [(math.inf, True), (-math.inf, False)])
def test_a_playout_stops_at_its_deadline(deadline, plays):
    playout, draws = dealt(CONTRACTS[1], Random(0))
    playout.finish(draws, deadline)
    assert (playout.playing != first_lanes(LANES)) is plays
