import pytest

from cardhall_cli.requests import Tournament
from cardhall_cli.tui.pages import tournament


@pytest.fixture
def code(account, monkeypatch):
    monkeypatch.setattr(tournament, "GLANCE_SECONDS", 0.2)
    return account.client.create_tournament(
        "big-two",
        rounds=2,
        name="[b]Friday",
        options={"deals": 1},
        bot_pause_ms=0,
        bot_level="easy",
    ).code


async def test_each_round_opens_its_table_by_itself(run, account, code):
    async with run(Tournament(code, enter=False)) as player:
        await player.see(r"\[b\]Friday")
        await player.press("j")
        await player.see("1 player entered")
        await player.press("s")
        first = await player.until(lambda: player.table)
        # The first deal's score is left on the screen, as by someone who has walked away.
        await player.play_until(lambda: player.table not in (first, None))
        assert player.table.heading == "Round 2 of 2"
        await player.finish_deal()
        await player.see("Enter standings")
        await player.press("enter")
        await player.see("The tournament has finished")
        await player.see(rf"1 +\d\.\d\d +2 .* {account.player.name} \(you\)")
        await player.see("Shuffle verified")
        await player.press("v")
        await player.see(r"You had (\d+|no) choice")


async def test_a_removed_player_is_taken_from_the_table_and_told(run, account, new_account, code):
    async with run(Tournament(code), new_account()) as player:
        await player.see("1 player entered")
        assert "start the round" not in player.screen
        account.client.start_round(code)
        await player.until(lambda: player.table)
        account.client.remove_entrant(code, 1)
        await player.see("An organiser has removed you")


async def test_the_menu_takes_a_tournament_s_code_and_one_can_leave(run, account, code):
    async with run() as player:
        await player.choose("Join")
        await player.type(code)
        await player.see("1 player entered")
        await player.press("x")
        await player.choose("Leave")
        await player.see("Pick a game")
    assert account.client.tournament(code).tournament.active_entrants == 0
