import asyncio

import pytest

from cardhall_cli.requests import Join, Rematch


@pytest.fixture
def friend(new_account):
    return new_account().client


@pytest.fixture
def lobby(friend):
    return friend.create_lobby(
        "end320", players=2, start_when_full=True, turn_seconds=300, options={"deals": "1"}
    )


@pytest.fixture
def ended(platform, account, friend, lobby):
    account.client.join_lobby(lobby.code)
    friend.with_token(platform.admin_secret).admin_end_table(lobby.table_id)
    return lobby.table_id


async def test_a_request_shows_at_the_scores_and_the_standings(run, friend, lobby):
    def play_and_ask():
        with friend.sit(friend.wait_for_table(lobby.code)) as seat:
            for _ in seat.updates():
                if seat.prompt:
                    seat.move(seat.prompt.suggestion)
        return friend.join_rematch(lobby.table_id)

    name = friend.me().player.name
    async with run(Join(lobby.code)) as player:
        asked, _ = await asyncio.gather(asyncio.to_thread(play_and_ask), player.finish_deal())
        await player.see(f"{name} wants a rematch: press r at the standings")
        await player.click("Enter standings")
        await player.see(f"{name} wants a rematch: press r to join")
        await player.press("r")
        await player.until(
            lambda: player.table and player.table.playback.shown.table.id == asked.table_id
        )


async def test_a_request_shows_at_the_menu(run, friend, ended):
    async with run() as player:
        await player.see("Pick a game")
        asked = friend.join_rematch(ended)
        await player.see("wants a rematch: press r to join")
        await player.press("r")
        await player.until(
            lambda: player.table and player.table.playback.shown.table.id == asked.table_id
        )


async def test_whoever_asks_can_add_a_bot_for_a_friend(run, ended):
    async with run(Rematch(ended)) as player:
        await player.see(f"cardhall rematch {ended}")
        await player.choose("Fill with bots")
        await player.see("Stock")
        assert player.table.playback.shown.table.occupants[0].bot_level == "medium"
