"""A move that was made for a player says so."""

from cardhall.v1.cards_pb2 import Event, Prompt
from cardhall.v1.table_pb2 import Occupant, Table, Update
from cardhall_cli.attribution import Attribution

BY_BOT = "played (A bot had the seat.)"


def told(attribution, *kinds, seat=0, **fields):
    update = Update(events=[Event(kind=kind, text=kind, seat=seat) for kind in kinds], **fields)
    texts = [event.text for event in attribution.events_of(update)]
    assert [event.text for event in update.events] == list(kinds)
    return texts


def test_a_bots_moves_are_marked_until_the_player_returns():
    kinds = ("played", "left", "played", "scored", "returned", "played")
    assert told(Attribution(), *kinds) == ["played", "left", BY_BOT, "scored", "returned", "played"]


def test_a_bots_moves_are_marked_on_resuming():
    away, back = (Table(occupants=[Occupant(away=away)]) for away in (True, False))
    assert told(Attribution(), "played", reset=True, table=away) == [BY_BOT]
    assert told(Attribution(), "played", "returned", reset=True, table=back)[0] == BY_BOT
    assert told(Attribution(), "played", "away", reset=True, table=away)[0] == "played"


def test_only_the_move_after_a_timeout_is_marked():
    texts = told(Attribution(), "timed_out", "passed", "played")
    assert texts == ["timed_out", "passed (Out of time.)", "played"]


def test_a_forced_move_is_marked_unless_it_is_sealed():
    attribution = Attribution()
    attribution.expect_forced_move(Update(seat=0))
    assert told(attribution, "passed", seat=1) == ["passed"]
    assert told(attribution, "chat", "passed") == ["chat", "passed (Done for you.)"]
    attribution.expect_forced_move(Update(seat=0, prompt=Prompt(sealed=True)))
    assert told(attribution, "showed") == ["showed"]
