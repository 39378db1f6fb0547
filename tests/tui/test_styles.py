from cardhall_cli.requests import Host, Rules
from cardhall_cli.tui.pages.forms import RuleFields
from cardhall_games.big_two import GAME
from cardhall_wire.games import game_to_wire


def test_a_form_shows_what_a_style_sets_and_sends_only_what_was_changed():
    fields = RuleFields(
        game_to_wire(GAME), Rules("big-two", options={"deals": "3", "runs": "poker"})
    )
    assert next(iter(fields.options)) == "style"
    fields.options["style"].step(2)
    assert [fields.options[name].value for name in ("runs", "bombs")] == ["two_high", "true"]
    assert fields.chosen().options == {"deals": "3", "style": "taiwan"}
    fields.options["bombs"].step(1)
    assert fields.chosen().options == {"deals": "3", "style": "taiwan", "bombs": "false"}
    assert "Bombs" not in fields.options["style"].about


async def test_a_host_picks_a_style_and_the_table_plays_and_explains_it(run):
    async with run(Host(Rules("big-two", 3, bot_pause_ms=0), listed=False)) as player:
        await player.choose("Rules and clock")
        await player.choose("Style")
        await player.see(r"(?s)Hong Kong.*Heavy\s+penalties:\s+yes")
        await player.choose("Save")
        await player.see(r"Big Two for 3, style=hong_kong *\n")
        await player.choose("Fill with bots")
        await player.choose("Start")
        await player.turn()
        assert len(player.hand) in (17, 18)
        await player.press("?")
        await player.see(r"(?s)At this table.*17 cards")
