"""Training's deals are played beside the real rules, and its inputs compared with a bot's."""

from random import Random

import numpy as np
import pytest
from msgspec import to_builtins

from cardhall_bots.big_two import easy
from cardhall_bots.big_two.learned.features import INPUTS, describe_moves
from cardhall_bots.big_two.learned.knowledge import (
    HOLDS_BACK,
    NO_PLAY,
    NOTES_A_SEAT,
    POWERS,
    SKIPPED,
    kind_of,
    places_of,
    power_of,
)
from cardhall_bots.big_two.learned.prediction import features_of
from cardhall_bots.big_two.training import tricks
from cardhall_bots.big_two.training.plays import MOST_PLAYS, greedy_move
from cardhall_bots.big_two.training.recipe import BigTwoDeals
from cardhall_bots.big_two.training.tables import HOUSE_RULES, HOUSES, deal_tables, lay_out
from cardhall_bots.strategy import Effort
from cardhall_games.big_two import GAME
from cardhall_games.chance import Chance
from cardhall_games.match import Match

BONUS = 12.0
ONE_PACK = [number for number, house in enumerate(HOUSE_RULES) if house.packs == 1]
TABLES = [(house, 2 + house % 3) for house in ONE_PACK] + [(9, 8), (10, 5), (11, 6), (13, 7)]


def both_deals(house, seats, seed):
    """The same cards, under the real rules and under training's."""
    options = to_builtins(HOUSE_RULES[house])
    match = Match.start(GAME, seats, Chance(bytes([seed, house, seats])), options)
    power, deal = HOUSE_RULES[house].ranking.power, np.zeros(1, tricks.DEAL)[0]
    deal["house"], deal["seats"], deal["bonus"] = house, seats, BONUS
    lay_out(deal, [[power[card] for card in hand] for hand in match.state.hands])
    deal["turn"] = match.asked[0]  # two packs may deal the lowest card twice
    return match, deal


def play_side_by_side(house, seats, seed, check, choose):
    """`check` sees each turn under both, with training's moves in the order of the real ones."""
    match, deal = both_deals(house, seats, seed)
    rng, rules = Random(seed), tricks.rules_at(deal, HOUSES)
    plays, listed = np.empty(seats * MOST_PLAYS, np.int64), np.empty(MOST_PLAYS, np.int64)
    tricks.begin(deal, HOUSES, plays, 0)
    while match.asked:
        assert deal["turn"] == match.asked[0]
        situation = match.situation(match.asked[0])
        moves = listed[: tricks.list_moves(deal, rules, plays, listed)].tolist()
        by_cards = {
            tuple(sorted(c for n, c in enumerate(situation.hand) if places_of(move) >> n & 1)): move
            for move in moves
        }
        assert len(moves) == len(situation.moves)
        moves = [by_cards[tuple(sorted(move.cards))] for move in situation.moves]
        choice = situation.moves.index(choose(situation, rng, Effort()))
        check(situation, tricks.knowledge_of(deal, rules, plays), moves, moves[choice])
        match.play(situation.seat, situation.moves[choice])
        tricks.make_move(deal, rules, plays, moves[choice])
    assert deal["turn"] == tricks.OVER
    return deal


def any_move(situation, rng, effort):
    return rng.choice(situation.moves)


@pytest.mark.parametrize(("house", "seats"), TABLES)
def test_training_has_the_real_turns_and_moves_and_a_bots_inputs(house, seats):
    def check(situation, known, moves, chosen):
        if len(moves) > 1:
            rows = np.empty((len(moves), INPUTS), np.float32)
            describe_moves(known, moves, rows)
            np.testing.assert_allclose(rows, features_of(situation, BONUS), atol=1e-6)

    deal = play_side_by_side(house, seats, 1, check, any_move)
    assert deal["notes"][HOLDS_BACK::NOTES_A_SEAT].any()


@pytest.mark.parametrize(("house", "seats"), TABLES)
def test_trainings_greedy_seats_play_as_easy_does(house, seats):
    def check(situation, known, moves, chosen):
        greedy = greedy_move(moves, is_lead=known.table == NO_PLAY)
        assert (kind_of(greedy), power_of(greedy)) == (kind_of(chosen), power_of(chosen))

    play_side_by_side(house, seats, 1, check, easy.choose)


def test_a_greedy_player_never_holds_a_card_that_it_is_noted_to_have_skipped():
    def check(situation, known, moves, chosen):
        skipped = known.notes[known.seat * NOTES_A_SEAT + SKIPPED]
        assert not any(skipped >> power & 1 for power in known.hand)

    for seed in range(5):
        notes = play_side_by_side(0, 4, seed, check, easy.choose)["notes"]
        assert notes[SKIPPED::NOTES_A_SEAT].any()
        assert not notes[HOLDS_BACK::NOTES_A_SEAT].any()


def test_tables_with_bombs_are_dealt_more_of_them_from_a_whole_pack():
    deals = np.zeros(1500, tricks.DEAL)
    deal_tables(deals, np.random.default_rng(1))
    has_four = {True: [], False: []}
    for deal in deals[deals["seats"] == 4]:
        house, hands = HOUSE_RULES[deal["house"]], deal["hands"][:4, :13]
        if house.packs == 1:
            assert sorted(hands.flat) == list(range(POWERS))
            has_four[house.bombs].append(any(np.bincount(hand // 4).max() == 4 for hand in hands))
    assert np.mean(has_four[True]) > 1.5 * np.mean(has_four[False])


def play_at_random(count):
    rng = np.random.default_rng(1)
    deals, rows = BigTwoDeals(rng, count), []
    while decisions := deals.decisions():
        rows.append(decisions.features)
        deals.play(rng.integers(decisions.counts))
    return np.concatenate(rows), deals.outcomes()


@pytest.mark.outside
def test_compiling_changes_no_input_and_no_outcome(monkeypatch):
    from cardhall_bots.big_two.training import lockstep

    rows, outcomes = play_at_random(30)
    for name in "begin_all", "offer_moves", "describe_all", "make_moves":
        monkeypatch.setattr(lockstep, name, getattr(lockstep, name).py_func)
    plain_rows, plain_outcomes = play_at_random(30)
    np.testing.assert_allclose(rows, plain_rows, atol=1e-6)
    assert (outcomes == plain_outcomes).all()
