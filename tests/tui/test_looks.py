import json

import pytest
from rich.cells import cell_len

from cardhall_cli.failures import Failure
from cardhall_cli.tui.drawing import styles
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import text, wrapped
from cardhall_cli.tui.drawing.styles import Look, look_for
from cardhall_cli.tui.preferences import Preferences, preferences_file
from tests.tui.player import against_bots


def colours_on(player):
    styles = (segment.style for strip in player.strips for segment in strip if segment.style)
    colours = (colour for style in styles for colour in (style.color, style.bgcolor) if colour)
    return {colour.name for colour in colours if not colour.is_default}


async def test_no_color_leaves_outlined_cards_and_no_colour(run, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with run(against_bots("big-two", deals=5)) as player:
        await player.turn()
        await player.press("n")
        await player.see("✓ play")
        assert colours_on(player) == set()
        assert player.screen.count("╭───╮") >= 13
        assert player.screen.count("•") == len(player.builder.cards) > 0


async def test_settings_take_effect_at_once_and_are_saved_with_a_format(run):
    async with run(against_bots("khanhoo", 2)) as player:
        await player.turn()
        assert "#005fd7" not in colours_on(player)
        await player.press("z")
        await player.choose("Settings")
        await player.choose("Four colours")
        await player.until(lambda: "#005fd7" in colours_on(player))
        await player.choose("Theme")
        await player.choose("Symbols")
        await player.until(lambda: player.screen.isascii())
        await player.press("escape", "n")
        await player.see(r"(?s)\+---\+.*Your turn.*\n \+ ")
        assert player.screen.isascii()
    saved = json.loads(preferences_file().path.read_text())
    assert (
        saved.items()
        >= {"format": 1, "four_colours": True, "symbols": "ascii", "theme": "dark"}.items()
    )


def test_a_preference_that_means_nothing_is_named():
    preferences_file().path.write_text('{"format": 1, "pace": "warp"}')
    with pytest.raises(Failure, match="pace must be one of slow, steady"):
        preferences_file().read()


@pytest.mark.parametrize(("encoding", "in_ascii"), [("UTF-8", False), ("ISO-8859-1", True)])
def test_a_locale_without_suits_gets_ascii(monkeypatch, encoding, in_ascii):
    monkeypatch.setenv("LANG", f"en_GB.{encoding}")
    monkeypatch.setattr(styles.locale, "getencoding", lambda: encoding)
    assert look_for(Preferences()).ascii == in_ascii


def test_nothing_that_a_terminal_acts_on_gets_into_a_line():
    assert text("a\x1b[2J\u202eb\n").text == "a\ufffd[2J\ufffdb\ufffd"


def test_a_player_named_like_a_card_keeps_the_name():
    assert card_text("KC plays 10H JK.", Look(), ["KC"]).text == "KC plays 10♥ JK."


def test_a_card_is_found_between_chinese_characters():
    assert card_text("小明打出10H和3D。", Look()).text == "小明打出10♥和3♦。"


@pytest.mark.parametrize("words", ["x" * 50, "漢字" * 20, "one two " + "y" * 25 + " three"])
def test_wrapping_loses_nothing(words):
    lines = [strip.text for strip in wrapped(text(words), 11)]
    assert max(map(cell_len, lines)) <= 11
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
