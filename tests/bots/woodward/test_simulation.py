"""Training's copy of the rules, run uncompiled, against the real rules."""

from random import Random

import numpy as np
import pytest

from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_bots.woodward.learned import simulation
from cardhall_bots.woodward.learned.features import FEATURES
from cardhall_bots.woodward.learned.hands import NO_CARD, Board, Hand, add_all, naturals, points
from cardhall_bots.woodward.learned.options import goes_out, options
from cardhall_bots.woodward.learned.plans import melded, outlook, plans
from cardhall_bots.woodward.melding import meld_all, ways_to_lay_down
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import board_of, hand_of, sight_in
from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing
from cardhall_games.woodward.melds import TWO_PACKS, WILDS, as_meld
from cardhall_games.woodward.vocabulary import Phase
from tests.games.woodward.tables import deal

NO_MELDS = Board(0, 0, 0)


def both_rounds(seed):
    table = np.zeros(1, simulation.TABLE).view(np.recarray)[0]
    simulation.deal(table, np.random.default_rng(seed))
    seats, (upcard, *rest) = int(table.seats), [PACK[card] for card in table.stock[::-1]]
    hands = [spell(rest[10 * seat : 10 * seat + 10]) for seat in range(seats)]
    keys = {
        "upcard": str(upcard),
        "stock": spell(rest[10 * seats :]),
        "round": int(table.round_number),
    }
    return table, deal(*hands, totals=table.totals[:seats].tolist(), **keys)


def finish_turn(match, seat, option):
    """Melds by the real rules, if the option does, and discards."""
    number = match.state.round
    if option.melds:
        position = Position.of(match.situation(seat))
        if position.is_down:
            moves = meld_all(position.hand, position.melds).additions
        else:
            ways = ways_to_lay_down(position)
            lay, after = next(
                (way for way in ways if board_of(way[1].melds) == option.board), ways[0]
            )
            moves = lay, *after.additions
        for move in moves:
            match.play(seat, move)
    if match.asked and match.state.round == number:
        hand = match.state.players[seat].hand
        (card,) = hand if goes_out(option) else [PACK[option.discard]]
        match.play(seat, f"discard {card}")


def comparable(sight):
    """A bot reckons `could_add` from fewer facts, and so is surer of fewer cards."""
    rivals = [rival._replace(could_add=0) for rival in sight.rivals]
    return sight._replace(rivals=rivals, is_hasty=False)


def nearest_to_going_out(option, contract):
    found = plans(option.hand, option.board, *((0, 0) if option.is_down else contract))
    gaps = min(plan.gaps for plan in found)
    return -option.hand.wilds, naturals(option.hand), gaps


@pytest.mark.parametrize("seed", range(6))
def test_a_simulated_round_shows_each_seat_the_same_and_scores_the_same(seed):
    (table, match), rng = both_rounds(seed), Random(seed)
    rows, contract = np.empty((MOST_OPTIONS, FEATURES), np.float32), match.state.contract
    while not table.is_over:
        seat, sight = int(table.mover), simulation.sight_of(table)
        assert comparable(sight) == comparable(sight_in(Position.of(match.situation(seat))))
        top = NO_CARD if table.has_drawn else match.state.pile[-1]
        listed = options(sight, int(top), rows)
        assert simulation.offer(table, rows) == len(listed)
        order = (
            range(len(listed)) if top != NO_CARD else rng.sample(range(len(listed)), len(listed))
        )
        choice = min(order, key=lambda place: nearest_to_going_out(listed[place], contract))
        if top != NO_CARD:
            match.play(seat, "take" if choice else "draw")
        while match.state.phase is Phase.BUY:
            match.play(match.asked[0], "pass")
        if choice or top == NO_CARD:
            finish_turn(match, seat, listed[choice])
        simulation.play(table, choice)
    scores = [points(Hand(*hand)) for hand in table.hands]
    assert match.standings.totals == tuple((table.totals + scores)[: table.seats])


@pytest.mark.parametrize("contract", CONTRACTS.values(), ids=str)
def test_plans_seldom_overcount_the_cards_missing_and_never_undercount(contract):
    rng, errors = Random(1), []
    for _ in range(40):
        hand = tuple(sorted(rng.sample(TWO_PACKS, 11)))
        found = plans(hand_of(hand), NO_MELDS, *contract)
        results = list(map(melded, found))
        for card in set(hand):
            kept = without(hand, [card])
            wilds = sum(each in WILDS for each in kept)
            gaps = outlook(found, results, wilds, card).gaps
            errors.append(max(gaps - wilds, 0) - cards_missing(kept, contract))
    assert set(errors) <= {0, 1}
    assert sum(errors) <= len(errors) / 100


@pytest.mark.parametrize(
    ("hand", "left"),
    [("9H 10H 4H KS", "KS"), ("10H JH 2C 4S", "4S"), ("JH 2C", "JH 2C"), ("9S 3H AH 2C 2D", "")],
)
def test_additions_follow_one_another_and_wilds_bridge_gaps(hand, left):
    board = board_of([as_meld(cards("5H 6H 7H 8H"), 0), as_meld(cards("9S 9C 9D"), 0)])
    assert add_all(hand_of(cards(hand)), board)[0] == hand_of(cards(left))
