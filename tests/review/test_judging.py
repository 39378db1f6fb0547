"""From a record to a verdict on each decision."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT, Record
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_STOPPED
from cardhall_bots.evaluation import Estimate
from cardhall_bots.ramchi import hard
from cardhall_bots.review import decisions
from cardhall_bots.review.judging import Verdict, judge
from cardhall_bots.review.wording import judgement_of
from cardhall_bots.strategy import Effort
from cardhall_engine.bots.reviews import MOST_MOVES, plan_review
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.registry import find_game, game_ids
from cardhall_runtime.errors import Refusal
from cardhall_wire.records import RECORD_FORMAT
from tests.guarantees.dealing import Stacked
from tests.guarantees.twins import make_twins

LITTLE_EFFORT = Effort(share=0.05, seconds=math.inf)


def last_judgement(twins, pile, monkeypatch):
    """Of the observer's next move, in the record of a match that was dealt from `pile`."""
    game, seat = twins.game, twins.observer
    match = Match.start(game, twins.seats, Stacked(twins.seed, pile), twins.options)
    for mover, move in twins.moves:
        match.play(mover, move)
    moves = [*twins.moves, (seat, match.situation(seat).moves[-1])]
    record = Record(
        format=RECORD_FORMAT,
        game=game.id,
        rules_version=game.rules_version,
        occupants=[{}] * twins.seats,
        secret="00" * 32,
        randomness=[""] * twins.seats,
        moves=[f"{mover} {move}" for mover, move in moves],
        steps=range(len(moves)),
    )
    monkeypatch.setattr(decisions, "Chance", lambda _: Stacked(twins.seed, pile))
    for each in decisions.decisions_in(record, seat):
        if each.index == len(twins.moves):
            return judgement_of(each, judge(each.situation, each.move, Random(1), LITTLE_EFFORT))
    return None


@pytest.mark.parametrize("game_id", game_ids())
def test_cards_that_the_seat_could_not_see_change_nothing(game_id, monkeypatch):
    game = find_game(game_id)
    for number in range(20):
        twins = make_twins(game, game.default_seats, {}, number, whole_deal=False)
        first, second = (last_judgement(twins, pile, monkeypatch) for pile in twins.piles)
        assert first == second
        if first:
            return
    pytest.fail("the seat never had a choice")


def test_a_card_that_the_seat_holds_changes_the_judgement(monkeypatch):
    twins = make_twins(find_game("ramchi"), 3, {}, 0, whole_deal=False)
    pile, twins.moves = twins.piles[0], [(seat, Move("pass")) for seat in range(3)]
    rotated = pile[17:51] + pile[:17] + pile[51:]
    first, second = (last_judgement(twins, each, monkeypatch) for each in (pile, rotated))
    assert first.move.best_chance != second.move.best_chance


@pytest.mark.parametrize(
    ("chance", "noise", "loss", "is_mistake"),
    [
        (0.4, 0.03, 0.1, True),
        (0.4, 0.04, 0.1, False),
        (0.498, 0, 0.002, False),
        (0.6, 0, 0, False),
    ],
)
def test_a_mistake_is_a_loss_beyond_its_noise(chance, noise, loss, is_mistake):
    verdict = Verdict(Estimate(Move("a"), chance, noise), best=Estimate(Move("b"), 0.5))
    assert (verdict.loss, verdict.is_mistake) == (pytest.approx(loss), is_mistake)


def test_the_order_of_the_cards_and_an_offer_to_stop_make_no_other_move():
    match = Match.start(find_game("ramchi"), 3, Chance(b"order"), {"four_of_a_kind": False})
    for seat in range(3):
        match.play(seat, "pass")
    situation = match.situation(0)
    best = hard.choose(situation, Random(1), LITTLE_EFFORT)
    same = replace(best, groups=tuple(each[::-1] for each in best.groups[::-1]), modifier="stop")
    verdict = judge(situation, same, Random(1), LITTLE_EFFORT)
    assert verdict.best.move == verdict.played.move == same
    assert judge(situation, replace(best, groups=best.groups[:1]), Random(1), Effort()).is_mistake


def test_a_plan_leaves_out_other_seats_and_moves_that_were_made_for_the_player():
    record = Record(
        moves=["1 pass", "0 pass", "1 pass", "1 pass"],
        marks=[{"move": 2, "kind": MARK_KIND_TIMEOUT}],
        status=TABLE_STATUS_FINISHED,
        result={"places": [1, 1, 3]},
    )
    plan = plan_review(record, 1)
    assert (plan.indexes, plan.review.total, plan.review.outcome) == ([0, 3], 2, 0.5)
    record.status = TABLE_STATUS_STOPPED
    assert not plan_review(record, 1).review.HasField("outcome")


def test_a_match_of_too_many_moves_is_refused():
    assert plan_review(Record(moves=["0 pass"] * MOST_MOVES), 0).review.total == MOST_MOVES
    with pytest.raises(Refusal, match="at most 2000"):
        plan_review(Record(moves=["0 pass"] * (MOST_MOVES + 1)), 0)
