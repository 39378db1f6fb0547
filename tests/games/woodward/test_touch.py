from contextlib import suppress
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from cardhall_games.cards import Rank, Suit, cards, spell, without
from cardhall_games.errors import IllegalMove
from cardhall_games.moves import Move
from cardhall_games.testing import play
from cardhall_games.woodward import GAME
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, usable_cards
from cardhall_games.woodward.melds import TWO_PACKS, as_meld
from cardhall_games.woodward.picking import missing_from_lay
from tests.games.woodward.tables import JUNK, LAY_TWO_SETS, TWO_SETS, after_drawing, deal

ONE_WILD = "5H 6H 7H 9S 9C 9D 2C KD KS 3S"  # with 4D, for one set and one run


def choice(match, verb):
    return next(each for each in GAME.prompt(match.state, 0).choices if each.verb == verb)


def missing(match, verb, picked):
    groups = tuple(cards(group) for group in picked.split("/")) if picked else ()
    return GAME.missing(match.state, 0, choice(match, verb), Move(verb, groups))


def orders(match):
    return {
        order.name: " / ".join(map(spell, order.groups))
        for order in GAME.hand_orders(match.state, 0)
    }


def test_laying_down_labels_its_groups_and_offers_only_cards_that_can_be_laid():
    match = after_drawing(ONE_WILD, "4D", round=2)
    lay = choice(match, "lay")
    assert (lay.group_sizes, lay.group_labels) == ((3, 4), ("Set", "Run"))
    assert spell(GAME.pickable(match.state, 0, lay).cards) == "5H 6H 7H 9D 9C 9S 2C"


@pytest.mark.parametrize(
    ("picked", "count", "candidates", "words"),
    [
        ("", 7, "9D 9C 9S", "pick 3 more cards for meld 1, a set"),
        ("9S 9C", 5, "9D", "pick 1 more card for meld 1, a set"),
        ("9S 9C 9D", 4, "2C 5H", "pick 4 more cards for meld 2, a run from low to high"),
        ("9S 9C 9D / 5H 6H 7H", 1, "2C", "pick 1 more card for meld 2, a run from low to high"),
        ("/ 2C 5H", 5, "9D 9C 9S", "pick 3 more cards for meld 1, a set"),
        ("5H 6H 7H 2C / 9S", 2, "9D 9C", "pick 2 more cards for meld 2, a set"),
    ],
)
def test_half_a_lay_down_is_told_what_may_come_next(picked, count, candidates, words):
    found = missing(after_drawing(ONE_WILD, "4D", round=2), "lay", picked)
    assert (found.card_count, spell(found.candidates), found.text) == (count, candidates, words)


@pytest.mark.parametrize(
    ("picked", "reason", "words"),
    [
        ("9S KD", "NOT_A_SET", "9S KD can't become a set"),
        ("9S 9C KD", "NOT_A_SET", "9C 9S KD is no set"),
        ("3S", "NOT_A_SET", "your other cards can't make 3S a set"),
        ("9S 9C 9D / 6H 5H", "NOT_A_RUN", "6H 5H can't begin a run"),
        ("9S 9C 9D / KD", "NOT_A_RUN", "KD can't begin a run"),
        ("9S 9C 9D / 6H", "NOT_A_RUN", "your other cards can't finish a run that begins with 6H"),
        ("KD KS", "WRONG_CONTRACT", "your other cards can't finish one set and one run"),
        ("9S 9S", "CARD_NOT_HELD", "you hold only one 9S"),
    ],
)
def test_a_lay_down_that_cannot_be_finished_is_refused_at_once(picked, reason, words):
    with pytest.raises(IllegalMove, match=f"^{words}") as refused:
        missing(after_drawing(ONE_WILD, "4D", round=2), "lay", picked)
    assert refused.value.reason == reason


@pytest.mark.parametrize("picked", ["9S / 5H / KD", "5H 6H 7H 2C 9S"])
def test_adding_to_too_many_groups_or_cards_will_not_help(picked):
    assert missing(after_drawing(ONE_WILD, "4D", round=2), "lay", picked) is None


def every_order_of_picking(hand, sizes):
    if not sizes:
        yield ()
        return
    for group in set(permutations(hand, sizes[0])):
        with suppress(IllegalMove):
            as_meld(group, 0)
            for rest in every_order_of_picking(without(hand, group), sizes[1:]):
                yield group + rest


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_candidates_are_exactly_the_cards_that_lead_to_a_legal_lay_down(number):
    contract, rng = CONTRACTS[number], Random(number)
    pack = [card for card in TWO_PACKS if card.rank <= Rank.NINE and card.suit >= Suit.HEARTS]
    hands = (tuple(sorted(rng.sample(pack, sum(contract.sizes) + 1))) for _ in range(1000))
    held = [hand for hand in hands if not cards_missing(hand, contract)][:3]
    assert len(held) == 3
    for hand in held:
        ways = set(every_order_of_picking(hand, contract.sizes))
        assert usable_cards(hand, contract) == {card for way in ways for card in way}
        way, first = rng.choice(sorted(ways)), contract.sizes[0]
        for count in range(len(way)):
            picked = way[:count]
            found = missing_from_lay(hand, contract, (picked[:first], picked[first:]))
            assert set(found.candidates) == {each[count] for each in ways if each[:count] == picked}


def test_a_card_to_add_needs_a_meld_that_takes_it():
    match = after_drawing(TWO_SETS, "9H")
    play(match, f"0 {LAY_TWO_SETS}")
    assert spell(GAME.pickable(match.state, 0, choice(match, "add")).cards) == "9H"
    assert missing(match, "add", "9H").target
    with pytest.raises(IllegalMove, match="KC fits no meld"):
        missing(match, "add", "KC")


def test_a_hand_that_holds_the_contract_is_sorted_into_it():
    assert orders(after_drawing(ONE_WILD, "4D", round=2)) == {
        "rank": "3S 4D 5H 6H 7H 9D 9C 9S KD KS 2C",
        "suit": "4D 9D KD / 9C / 5H 6H 7H / 3S 9S KS / 2C",
        "meld": "9D 9C 9S / 2C 5H 6H 7H / 3S 4D KD KS",
    }


def test_a_hand_is_sorted_toward_the_contract_that_it_lacks():
    hand = "5H 6H 8H JS QS AC 9C 4D 9D KD"
    assert orders(deal(hand, JUNK))["meld"] == "9D 9C / AC 4D 5H 6H 8H JS QS KD"
    by_runs = orders(deal(hand, JUNK, round=3))
    assert list(by_runs) == ["suit", "rank", "meld"]
    assert by_runs["meld"] == "JS QS / 5H 6H 8H / 4D 9D KD AC 9C"


def test_once_down_the_cards_that_can_be_added_come_first():
    match = after_drawing(TWO_SETS, "9H")
    play(match, f"0 {LAY_TWO_SETS}")
    assert orders(match)["meld"] == "9H / JC QD KD KC"


def test_a_draw_is_grave_only_when_it_ends_the_round():
    match = deal(TWO_SETS, JUNK)
    assert not GAME.is_grave(match.state, 0, Move("draw"))
    match.state = replace(match.state, stock=())
    assert GAME.is_grave(match.state, 0, Move("draw"))
    assert not GAME.is_grave(match.state, 0, Move("take"))
