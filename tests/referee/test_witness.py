import pytest

from cardhall.v1.cards_pb2 import Event
from cardhall_games.registry import game_ids
from cardhall_referee.witness import check_match
from cardhall_wire.events import event_to_wire
from tests.referee.records import NEWER, newer_record, played, record_of


def seen_by(seat, game_id="ramchi"):
    events = played(game_id)[1].events
    return [event_to_wire(event, "ABCD") for event in events if event.is_seen_by(seat)]


def check(game_id="ramchi", record=None, **changes):
    record = record or record_of(game_id)
    honest = {"commitment": record.commitment, "randomness": "luck 0", "seen": seen_by(0, game_id)}
    return check_match(record, **({"seat": 0} | honest | changes))


@pytest.mark.parametrize("game_id", game_ids())
def test_an_honest_match_passes(game_id):
    assert check(game_id) is None


def test_a_client_that_resumed_may_have_gaps_repeats_and_no_randomness():
    seen = seen_by(0)
    patchy = [*seen[3:6], Event(kind="chat", text="hi"), *seen[:8], *seen[-4:]]
    assert check(seen=patchy, randomness=None) is None


def test_a_spectator_can_check_too():
    assert check(seat=None, randomness=None, seen=seen_by(None)) is None


def test_another_commitment_is_caught():
    assert "not the one that was shown" in check(commitment="00" * 32)


def test_dropped_randomness_is_caught():
    assert "did not use the randomness" in check(randomness="mine")


def test_a_hand_that_the_record_did_not_deal_is_caught():
    seen = seen_by(0)
    next(event for event in seen if event.kind == "dealt").cards[0] = "JK"
    assert "does not bear out" in check(seen=seen)


def test_events_in_another_order_are_caught():
    assert "does not bear out" in check(seen=seen_by(0)[-3:][::-1])


def test_a_false_record_is_reported_and_never_raised():
    record = record_of("ramchi")
    record.result.totals[0] += 1
    problem = check(record=record)
    assert "gives totals" in problem and problem.is_mismatch


@pytest.mark.parametrize("kind", NEWER)
def test_a_newer_record_is_no_mismatch_unless_it_breaks_its_commitment(kind):
    record = newer_record(kind)
    problem = check("big-two", record)
    assert "upgrade" in problem and not problem.is_mismatch
    assert check("big-two", record, commitment="00" * 32).is_mismatch
    assert check("big-two", record, randomness="mine").is_mismatch
