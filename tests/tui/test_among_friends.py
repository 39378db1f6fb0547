from cardhall_cli.requests import Join, Rematch
from tests.tui.player import against_bots


async def test_a_late_comer_chooses_a_name_asks_and_is_let_in(run, new_account):
    host = new_account().client
    code = host.create_lobby("big-two").code
    host.add_bots(code)
    table_id = host.start_lobby(code).table_id
    async with run(Join(code)) as player:
        await player.choose("Choose a name")
        await player.type(f"Late {code}")
        await player.see("You are now")
        await player.choose("Ask for the seat")
        await player.see("Waiting for the host to let you")
        [request] = host.view(table_id).table.join_requests
        host.answer_join(table_id, request.player_id, allow=True)
        await player.until(lambda: player.table and player.table.playback.shown.seat == 1)
        assert request.name == f"Late {code}"


async def test_a_slow_lobby_is_kept_and_heads_the_menu_once_it_is_full(run, account, new_account):
    async with run() as player:
        await player.choose("Host")
        await player.choose("EnD320")
        await player.see("Open the table")
        await player.press("down", "down", "left", "left", "down", "right", "s")
        await player.see("3 days a move, no hints")
        [lobby] = account.client.my_lobbies()
        for _ in lobby.occupants[1:]:
            new_account().client.join_lobby(lobby.code)
        await player.press("escape")
        await player.see(r"Your turn\s+EnD320 +ready to start")
        await player.choose("EnD320 +ready")
        await player.see("Everyone is here")
        await player.press("q")
    assert account.client.my_lobbies()


async def test_a_rematch_with_changes_keeps_the_rules_and_shows_the_score(run, account):
    rules = against_bots("ramchi", deals=1).rules._asdict()
    with account.client.sit(account.client.play_bots(level="easy", **rules)) as seat:
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)
    async with run(Rematch(seat.table_id, with_changes=True)) as player:
        await player.see("Running score after 1 match:")
        await player.choose("Rules and clock")
        await player.see("Save")
        await player.press("down", "down", "down", "right", "s")
        await player.see("deals=1, no clock, no hints")
        await player.choose("Start")
        await player.finish_deal()
        await player.click("Enter (show all|standings)")
        if "the deal is over" in player.screen:
            await player.click("Enter standings")
        await player.see("Running score after 2 matches:")
