from random import Random

import pytest
from msgspec import convert, msgpack
from msgspec.structs import replace

from cardhall_engine.storage.log_format import dump_entry, load_entry
from cardhall_engine.table.model import LogEntry
from cardhall_games.chance import Chance
from cardhall_games.events import Event
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_text.phrases import phrase_of
from cardhall_text.text import Text
from tests.support.playing import SHORT_MATCHES


def stored(game_id, events):
    return dump_entry(LogEntry("00c0ffee", tuple(events), (), (), 1500), game_id)


def stored_and_loaded(game_id, *events):
    entry = load_entry(stored(game_id, events), game_id)
    assert (entry.tag, entry.elapsed_ms) == ("00c0ffee", 1500)
    return entry.events


@pytest.mark.parametrize("game_id", SHORT_MATCHES)
def test_every_event_comes_back_with_its_key_and_arguments(game_id):
    game, rng = find_game(game_id), Random(1)
    match = Match.start(game, game.default_seats, Chance(b"log"))
    while not any(event.end_state for event in match.events):
        seat = match.asked[0]
        moves = [game.suggested_move(match.state, seat)] * 3 + list(game.moves(match.state, seat))[
            :1
        ]
        match.play(seat, rng.choice(moves))
    for event, loaded in zip(match.events, stored_and_loaded(game_id, *match.events), strict=True):
        end_state = loaded.end_state and convert(loaded.end_state, game.state_type)
        assert replace(loaded, end_state=end_state) == event
        assert phrase_of(loaded.text) == phrase_of(event.text)


def test_no_sentence_is_stored():
    match = Match.start(find_game("big-two"), 4, Chance(b"log"))
    assert b"lowest card" not in stored("big-two", match.events)


def test_a_text_that_its_game_no_longer_has_leaves_the_log_readable():
    [loaded] = stored_and_loaded("big-two", Event("played", Text.of("Played.", "gone.played")))
    assert (loaded.kind, loaded.text) == ("played", "gone.played")


def test_format_1_opens_with_its_english():
    old = ["0badf00d", [["dealt", "{1} is dealt AD.", 1, [0], 2, 3, True]], [[1, "pass", 0]], []]
    entry = load_entry(b"\x01" + msgpack.encode(old), "big-two")
    assert entry.events == (Event("dealt", "{1} is dealt AD.", 1, (0,), 2, 3, private=True),)
    assert (entry.tag, entry.moves[0].move, entry.elapsed_ms) == ("0badf00d", "pass", None)
