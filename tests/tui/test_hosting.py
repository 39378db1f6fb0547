"""A table among friends, on the full screen."""

from cardhall_cli.requests import Resume
from tests.tui.player import against_bots


async def test_a_host_runs_a_slow_table(run, account, new_account):
    host, friend, late = account.client, new_account().client, new_account().client
    code = host.create_lobby("big-two", players=3, turn_seconds=3 * 24 * 3600).code
    friend.join_lobby(code)
    host.add_bots(code, level="easy")
    table_id = host.start_lobby(code).table_id
    friend.sit(table_id).close()
    name, late_name = friend.me().player.name, late.me().player.name
    async with run(Resume(table_id)) as player:
        await player.see(r"▶ .* 3 days")
        await player.press("P")
        await player.see("Paused")
        await player.click("P carry on")
        await player.see(r"▶ .* 3 days")
        late.join_lobby(code, ask_for_seat=True)
        await player.see("asks to join. Press H")
        for choice, answer in [
            (f"Let {late_name} in", "takes over from Bot 1"),
            ("Turn hints off", "no hints · you host"),
            (f"Replace {name}", "away"),
        ]:
            await player.press("H")
            await player.choose(choice)
            await player.see(answer)
        assert "h hint" not in player.screen
        await player.press("H")
        await player.choose("End the match")
        await player.choose("End it")
        await player.see(r"(?s)ended early.*Shuffle verified")


async def test_undo_gives_the_cards_back(run):
    async with run(against_bots("khanhoo", players=2)) as player:
        prompt = await player.turn()
        while len(prompt.legal_moves) < 2:
            await player.make(prompt.suggestion)
            prompt = await player.turn()
        hand = player.hand
        await player.make(prompt.suggestion)
        await player.see("U undo")
        await player.press("U")
        await player.see("takes back a move")
        again = await player.turn()
        assert (again.text, again.step, player.hand) == (prompt.text, prompt.step, hand)
