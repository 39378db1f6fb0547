import re

import pytest

import cardhall
from cardhall_cli.requests import Host, Join, Queue, Resume, Rules, Watch
from tests.support.playing import finish_match, start_match


@pytest.fixture
def friend(new_account):
    return new_account().client


async def test_a_host_sees_arrivals_changes_the_rules_removes_a_guest_and_starts(run, friend):
    async with run(Host(Rules("khanhoo", 3, bot_pause_ms=0), listed=False)) as player:
        code = (await player.see(r"cardhall join (\S+) --server"))[1]
        friend.join_lobby(code)
        guest = friend.me().player.name
        await player.choose(f"2 {guest}")
        await player.choose("Remove")
        await player.see(r"2 \(free\)")
        with pytest.raises(cardhall.CardhallError):
            friend.join_lobby(code)
        await player.choose("Rules and clock")
        await player.choose("Target")
        await player.type("0")
        await player.see("✗ Type a whole number from 1 to 500")
        await player.press("backspace")
        await player.type("7")
        await player.choose("Save")
        await player.see("Khanhoo for 3, target=7")
        await player.click("›")
        await player.see("‹ hard ›")
        await player.choose("Fill with bots")
        await player.see(r"3 .*\(hard\)")
        await player.choose("Start")
        await player.see("Target 7")


async def test_a_wrong_code_is_explained_at_the_menu(run):
    async with run() as player:
        await player.choose("Join")
        await player.type("nope")
        await player.see(r"(?s)✗ .*code.*\n nope")


async def test_quitting_a_lobby_frees_the_seat(run, friend):
    code = friend.create_lobby("big-two").code
    async with run(Join(code)) as player:
        await player.see("Waiting for 2 more players")
        await player.press("q")
        await player.until(lambda: player.app.return_code == 0)
    assert sum(bool(each.player_id) for each in friend.join_lobby(code).occupants) == 1


async def test_chat_stays_text_and_can_be_muted_and_a_left_seat_taken_back(run, friend):
    code = friend.create_lobby("end320", players=2, start_when_full=True, turn_seconds=300).code
    name = friend.me().player.name
    async with run(Join(code)) as player:
        await player.until(lambda: player.table)
        with friend.sit(friend.wait_for_table(code)) as seat:
            await player.see(r"▶ .* [45] minutes")
            await player.until(lambda: "offline" not in player.screen)
            words = "[red]KS[/] [@click=app.quit]:smile:"
            friend.chat(seat.table_id, words)
            await player.see(re.escape(f"{name} says: {words}"))
            await player.type("mhi q")
            await player.see("says: hi q")
            await player.press("z")
            await player.choose(f"Mute {name}")
            await player.see("says: hi q")
            assert words not in player.screen
            await player.press("z")
            await player.choose("Leave the table")
            await player.see("A bot holds your seat")
            await player.press("r")
            await player.until(lambda: "A bot holds your seat" not in player.screen)
            assert not any(each.away for each in friend.view(seat.table_id).table.occupants)
        await player.see("offline")
    async with run(Resume("")) as player:
        await player.see("says: hi q")
        assert words not in player.screen


async def test_a_queued_match_has_no_hints_and_ends_with_a_rating_and_a_leaderboard(run, account):
    async with run(Queue("big-two", 3, 0, no_bots=False)) as player:
        await player.turn()
        assert "rated" in player.screen
        assert "hint" not in player.screen
        await player.finish_deal()
        await player.press("enter")
        rating = (await player.see(r"Your rating: -?\d+ to (-?\d+)"))[1]
        await player.press("escape")
        await player.choose("Leaderboard")
        await player.see("Which game")
        await player.choose("Big Two")
        await player.see(f"{account.player.name} +rating {rating} ")


async def test_leaving_the_queue_withdraws_the_ticket(run, account):
    async with run(Queue("woodward", 7, None, no_bots=True)) as player:
        await player.see("1 in the queue for a table of 7")
        await player.press("escape")
        await player.see("Pick a game")
    with pytest.raises(cardhall.NotFound):
        next(account.client.watch_ticket())


async def test_a_spectator_sees_every_seat_and_no_hand(run, friend):
    table_id = start_match(friend, "ramchi", options={"four_of_a_kind": False})
    with friend.sit(table_id):
        async with run(Watch(table_id)) as player:
            await player.until(lambda: player.screen.count("17 cards") == 3)
            assert "watching" in player.screen
            assert not player.builder.hand


async def test_history_leads_to_a_matchs_standings(run, account):
    finish_match(account.client, "ramchi")
    async with run() as player:
        await player.until(lambda: list(account.client.history()))
        await player.choose("History")
        await player.see(r"Ramchi .*\d\w\w of 3")
        await player.press("enter")
        await player.click("Enter standings")
        await player.see("Shuffle verified")
