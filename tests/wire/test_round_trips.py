from random import Random

import pytest
from msgspec.structs import replace

from cardhall.v1 import cards_pb2
from cardhall_games.chance import Chance
from cardhall_games.errors import Unreadable
from cardhall_games.events import Event, who
from cardhall_games.match import Match
from cardhall_games.registry import find_game, game_ids
from cardhall_text.text import Text
from cardhall_wire import events, moves, prompts, views
from cardhall_wire.presentation import FOR_BOTS
from cardhall_wire.splicing import field


def as_sent(view):
    """The wire always has a zone's role, and has its number only within its id."""

    def area_as_sent(area):
        zones = [replace(zone, role=zone.known_role, number=0) for zone in area.zones]
        return replace(area, zones=tuple(zones))

    seats = tuple(map(area_as_sent, view.seats))
    return replace(view, middle=area_as_sent(view.middle), seats=seats)


@pytest.mark.parametrize("game_id", game_ids())
def test_all_that_a_seat_is_shown_survives_the_wire(game_id):
    game, rng = find_game(game_id), Random(1)
    match = Match.start(game, game.default_seats, Chance(b"wire"))
    names = ["{0}", "Ann", "{", "[b]"]
    for _ in range(40):
        seen = match.situation(match.asked[0])
        move = rng.choice(seen.moves)
        sent = moves.move_to_wire(move)
        view = cards_pb2.View.FromString(views.view_bytes(seen.view, FOR_BOTS))
        assert views.view_from_wire(view) == as_sent(seen.view)
        prompt = prompts.prompt_to_wire(game, seen.prompt, FOR_BOTS)
        assert prompts.prompt_from_wire(prompt) == seen.prompt
        assert moves.read_sent_move(game, sent) == moves.move_from_wire(sent) == move
        assert moves.read_sent_move(game, cards_pb2.Move(text=sent.text)) == move
        for event in match.play(seen.seat, move).events:
            back = events.event_from_wire(events.event_to_wire(event, names, FOR_BOTS))
            assert back.sentence([]) == event.sentence(names)
            assert replace(back, text=event.text) == replace(event, movements=(), end_state=None)
        if match.is_over:
            break


@pytest.mark.parametrize("length", [0, 100, 126, 20_000])
def test_a_spliced_field_is_what_protobuf_would_write(length):
    area = cards_pb2.Area(status="x" * length)
    spliced = field(cards_pb2.View.MIDDLE_FIELD_NUMBER, area.SerializeToString())
    assert spliced == cards_pb2.View(middle=area).SerializeToString()


@pytest.mark.parametrize(
    "move", [{"verb": "play", "groups": [{"cards": ["3D"] * 65}]}, {"text": "play" + " 3D" * 65}]
)
def test_a_move_of_too_many_cards_is_refused(move):
    with pytest.raises(Unreadable, match="at most 64"):
        moves.read_sent_move(find_game("big-two"), cards_pb2.Move(**move))


def test_a_name_among_an_events_arguments_stays_text():
    event = Event("join_asked", Text.of("{guest} asks {player}.")(guest="{0} {x", player=who(1)))
    assert events.event_to_wire(event, ["Ann", "Bo"]).text == "{0} {x asks Bo."
    assert event.sentence(["Ann", "Bo"]) == "{0} {x asks Bo."
