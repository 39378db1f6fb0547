"""The same seed and moves show the same views, prompts, events and English as in the release.

Only the release's fields are compared, so fields may be added.
"""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

import pytest

from cardhall_games.chance import Chance
from cardhall_games.events import Event
from cardhall_games.match import Match
from cardhall_games.notation import read_move
from cardhall_games.registry import find_game
from tests.support.playing import SHORT_MATCHES

pytestmark = pytest.mark.compatibility


class Correction(NamedTuple):
    game: str
    field: str  # as a failure names it, such as "events.text"
    released: str  # a pattern for the release's whole value
    why: str


# Where a release was wrong, and today's code differs on purpose.
CORRECTIONS = [
    Correction(
        "ramchi",
        "prompts.text",
        r"Make up to 5 threes\. End with stop .*",
        "It gave typed syntax, even on the full screen, and never what each round pays.",
    ),
]


class Difference(NamedTuple):
    field: str
    released: object
    today: object


def differences(released, today, names, field=""):
    """`released` is JSON, and `today` the value that today's rules give in its place."""
    if isinstance(released, dict):
        for key, value in released.items():
            if isinstance(today, Event) and key == "text":
                member = today.sentence(names)
            else:
                member = today[key] if isinstance(today, Mapping) else getattr(today, key)
            yield from differences(value, member, names, f"{field}.{key}".lstrip("."))
    elif isinstance(released, list) and len(released) == len(today):
        for value, member in zip(released, today, strict=True):
            yield from differences(value, member, names, field)
    elif released != (str(today) if isinstance(released, str) else today):
        yield Difference(field, released, today)


def differences_in_match(game, seed, names, options, steps):
    match = Match.start(game, len(names), Chance(seed.encode()), options)
    events = match.events
    for step in steps:
        state = match.state
        shown = {
            "events": events,
            "view": game.view(state),
            "private_views": [game.private_view(state, seat) for seat in range(len(names))],
            "asked": match.asked,
            "prompts": [game.prompt(state, seat) for seat in match.asked],
            "timeout_moves": [game.timeout_move(state, seat) for seat in match.asked],
            "standings": match.standings,
        }
        yield from differences(step["shown"], shown, names)
        if "move" in step:
            seat, move = step["seat"], read_move(game, step["move"])
            yield from differences(
                step["preview"], game.describe(state, seat, move), names, "preview"
            )
            events = match.play(seat, move).events


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_seeded_matches_show_what_they_did_in_the_release(release, game):
    matches = [
        json.loads(line) for line in release.run("play_seeded_matches.py", game).splitlines()
    ]
    assert any(not match["steps"][-1]["shown"]["asked"] for match in matches), "one has ended"
    corrections = [each for each in CORRECTIONS if each.game == game]
    used = set()
    for match in matches:
        for difference in differences_in_match(find_game(game), **match):
            allowing = {
                each
                for each in corrections
                if each.field == difference.field
                and re.fullmatch(each.released, str(difference.released))
            }
            assert allowing, f"{match['seed']}: {difference}"
            used |= allowing
    assert used == set(corrections), "a correction that corrects nothing should be removed"


def test_a_changed_field_is_noticed_and_an_added_one_is_not():
    today = [Event("played", "{0} plays.", seat=0, amount=2)]
    assert not list(differences([{"kind": "played", "text": "Ann plays."}], today, ["Ann"]))
    assert list(differences([{"text": "Ann leads.", "amount": 1}], today, ["Ann"])) == [
        Difference("text", "Ann leads.", "Ann plays."),
        Difference("amount", 1, 2),
    ]
    assert list(differences([], today, ["Ann"])) == [Difference("", [], today)]
