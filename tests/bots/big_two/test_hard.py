"""Positions in which the right move is plain, and what the evaluator says of them."""

from random import Random

import pytest

from cardhall_bots.big_two import hard, reasons
from cardhall_bots.big_two.certainty import Certainty
from cardhall_bots.big_two.learned import prediction
from cardhall_bots.evaluation import evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.big_two import GAME
from cardhall_games.cards import cards
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.testing import deal, play
from tests.games.big_two.tables import by_suit, holding, shed

TWO_FLUSHES = "3D 4D 5D 6D 8D", "7D 9D 10D JD QD"


def situation_of(match):
    return match.situation(match.asked[0])


def choice(match):
    return str(hard.choose(situation_of(match), Random(1), Effort()))


def estimates(match, *given):
    moves = [Move.of("play", *cards(text)) for text in given]
    found = evaluate(situation_of(match), moves, Random(1), Effort())
    return {str(each.move).removeprefix("play "): each for each in found}


def leading_with(three, **keys):
    match = holding(" ".join([*TWO_FLUSHES, three]), "", "", "", **keys)
    shed(match, 0, *TWO_FLUSHES)
    return match


def leading_to_a_last_card():
    """Seat 0 leads from 9C JC QC KH AH 2D, and seat 1 has one card."""
    match = holding(
        "3D 4D 5D 6D 7D 3C 2S 9C JC QC KH AH 2D", "4H 5H 6H 7H 8H 4S 5S 6S 7S 8S 8C 4C 10D", "", ""
    )
    shed(match, 0, "3D 4D 5D 6D 7D")
    play(match, "0 3C", "1 8C", "2 pass", "3 pass", "0 pass")
    shed(match, 1, "4H 5H 6H 7H 8H", "4S 5S 6S 7S 8S")
    play(match, "1 4C", "2 pass", "3 pass", "0 2S", "1 pass", "2 pass", "3 pass")
    return match


def test_a_low_card_is_not_led_to_a_player_with_one_card():
    assert choice(leading_to_a_last_card()) not in {"play 9C", "play JC", "play QC"}


def facing_a_run_from_two_cards():
    """Seat 0 holds 3C 4C 5C 5S 6D 7H 9S QS 2C 2H 2S."""
    match = holding(
        "3D 4D 3C 4C 5C 5S 6D 7H 9S QS 2C 2H 2S", "8D 9D 10C JH QD 8C 9H 10H JS QC KD AS AH", "", ""
    )
    play(match, "0 3D", "1 pass", "2 pass", "3 pass", "0 4D", "1 KD", "2 pass", "3 pass", "0 pass")
    shed(match, 1, "8D 9D 10C JH QD")
    play(match, "1 8C 9H 10H JS QC", "2 pass", "3 pass")
    return match


def test_a_run_is_answered_when_its_player_has_two_cards_left():
    assert choice(facing_a_run_from_two_cards()) != "pass"


def test_a_certain_win_is_taken_and_valued_as_one():
    found = estimates(leading_with("4H 2H 2S"), "4H")
    assert next(iter(found)) == "2H 2S"
    assert [found[text].chance for text in ("2H 2S", "2H", "2S")] == [1, 1, 1]
    assert found["2S"].reason == reasons.CERTAIN
    assert found["4H"].chance < 1


def test_no_win_is_certain_while_a_bomb_may_be_out():
    match = leading_with("4H 2H 2S", options={"bombs": True})
    assert not Certainty(situation_of(match)).winning_plays()


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {"guard_last_card": True}), (3, {"style": "taiwan"}), (4, {}), (2, {"packs": 2})],
)
def test_a_win_that_is_called_certain_comes_whatever_the_rivals_do(players, options):
    rng, called = Random(1), 0
    for seed in range(6):
        match, sure = Match.start(GAME, players, Chance(bytes([seed])), options), None
        while match.asked:
            situation = situation_of(match)
            winning = Certainty(situation).winning_plays()
            moves = [move for move in situation.moves if move.cards in winning]
            assert sure is None or bool(moves) == (sure == situation.seat)
            if moves:
                sure, called = situation.seat, called + (len(moves[0].cards) < len(situation.hand))
            match.play(situation.seat, rng.choice(moves or situation.moves))
        assert match.standings.totals[sure] == 0
    assert called


def test_a_pass_that_lets_a_rival_go_out_loses_far_more_than_the_noise():
    hands = "3D 4D 5D 6D 7D 8D 10D JD QD AD 2S 3H KH", "9D 9C 9H 9S 3S 4C 4H 6S 6C JH JS KS KC"
    match = deal(GAME, *hands, options={"bombs": True})
    shed(match, 0, "3D 4D 5D 6D 7D", "8D 10D JD QD AD", "KH")
    play(match, "0 2S")
    best, *others = evaluate(situation_of(match), [Move("pass")], Random(1), Effort())
    (passing,) = (each for each in others if each.move.verb == "pass")
    assert best.chance - passing.chance > 3 * passing.noise
    assert passing.noise > best.noise == 0


def test_every_lead_from_a_whole_suit_is_scored_against_a_bounded_list_of_plays(monkeypatch):
    sizes, describe = [], prediction.describe_moves

    def counting(known, moves, rows):
        sizes.append(len(known.plays))
        describe(known, moves, rows)

    monkeypatch.setattr(prediction, "describe_moves", counting)
    situation = situation_of(by_suit())
    assert {each.move for each in hard.best_first(situation)} == set(situation.moves)
    assert sizes[0] < 160 < 1200 < len(situation.moves)


def test_reasons_tell_of_a_last_card_or_else_of_points():
    found = estimates(leading_to_a_last_card(), "JC", "2D", "JC QC KH AH 2D")
    assert found["2D"].reason == reasons.HIGHEST
    assert found["JC QC KH AH 2D"].reason == reasons.TOO_MANY
    assert found["JC"].reason.key == reasons.POINTS.key


def test_reasons_tell_what_a_play_does():
    found = estimates(leading_with("4H 4S KH"), "4H 4S", "KH")
    assert found["4H 4S"].reason == found["KH"].reason == reasons.ONE_PLAY_LEFT
    assert estimates(leading_with("4H 5S 2S"), "2S")["2S"].reason == reasons.UNBEATABLE
    assert estimates(leading_with("4H 4S 4C"), "4S 4H 4C")["4S 4H 4C"].reason == reasons.GOES_OUT


def test_the_chance_of_the_match_follows_the_totals_and_the_deals_left():
    def chance(totals, deals):
        match = leading_with("4H 2H 2S", totals=totals, options={"deals": deals})
        return estimates(match)["2H 2S"].chance

    assert chance([12, 0, 0, 0], deals=1) == 1  # each rival is caught with 13
    assert chance([13, 0, 9, 9], deals=1) == 0.5
    assert chance([14, 0, 0, 0], deals=1) == 0
    assert 0.25 < chance([0, 0, 0, 0], deals=20) < chance([0, 0, 0, 0], deals=2) < 1


def test_the_weights_are_under_two_megabytes():
    assert prediction.WEIGHTS.stat().st_size < 2_000_000
