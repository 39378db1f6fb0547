from random import Random

import pytest
from msgspec.structs import replace

from cardhall_bots import catalog
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.match import Match
from cardhall_games.registry import find_game, game_ids
from tests.support.plugins import environment_with


@pytest.fixture
def situation():
    match = Match.start(find_game("big-two"), 4, Chance(b"catalog"))
    return match.situation(match.asked[0])


@pytest.mark.parametrize("game_id", game_ids())
def test_each_game_has_the_four_levels(game_id):
    assert catalog.levels_of(game_id)[:4] == ["random", "easy", "medium", "hard"]


def test_a_forced_move_never_reaches_the_bot(situation, monkeypatch):
    monkeypatch.delattr(catalog, "strategy_for")
    forced = replace(situation, moves=situation.moves[-1:])
    assert catalog.choose_move(forced, "hard", Random(0), Effort()) == situation.moves[-1]


def test_random_picks_among_all_the_listed_moves(situation):
    picked = {catalog.choose_move(situation, "random", Random(n), Effort()) for n in range(9999)}
    assert picked == set(situation.moves)
    assert len(picked) > 1


PLUG_IN = """
[project]
name = "my-bots"
version = "1"
[project.entry-points."cardhall.bots"]
"snap.easy" = "mine:easy"
"snap.hard" = "mine:hard"
"snap.hasty" = "mine:hasty_at_snap"
hasty = "mine:hasty"
[project.entry-points."cardhall.bots.without_history"]
"snap.easy" = "theirs:easy"
"snap.hard" = "mine:hard"
hasty = "mine:hasty"
"""


@pytest.fixture
def _with_plug_in(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text(PLUG_IN)
    environment_with(tmp_path, tmp_path / "installed")
    monkeypatch.syspath_prepend(tmp_path / "installed")
    for name in ("_entries", "bots_without_history"):
        monkeypatch.setattr(catalog, name, getattr(catalog, name).__wrapped__)


@pytest.mark.usefixtures("_with_plug_in")
def test_a_bot_needs_history_unless_it_declares_otherwise_whatever_its_name():
    levels = ["random", "easy", "hard", "hasty"]
    assert [level for level in levels if catalog.needs_history("snap", level)] == ["easy", "hasty"]
    assert not catalog.needs_history("big-two", "hasty")


def test_a_level_that_a_game_lacks_falls_back_to_its_best():
    assert catalog.nearest_level("end320", "allin") == "allin"
    assert catalog.nearest_level("big-two", "allin") == "hard"


def test_levels_that_no_game_has_are_named():
    assert catalog.missing_levels(["random", "hard", "allin", "hrad"]) == ["hrad"]


def test_an_unknown_bot_is_refused_with_the_nearest():
    with pytest.raises(BadSetup, match=r"no bot 'hrad' \(did you mean hard\?\)"):
        catalog.strategy_for("big-two", "hrad")
