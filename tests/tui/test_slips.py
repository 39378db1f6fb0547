"""A slip of the hand makes no move."""

import time

import pytest

from cardhall_cli.tui.table import key_guard
from cardhall_cli.tui.table.key_guard import KeyGuard
from tests.tui.player import against_bots


@pytest.fixture
def pause(monkeypatch):
    monkeypatch.setattr(key_guard, "PAUSE_SECONDS", 600)
    return 600


def test_a_key_from_before_the_prompt_was_drawn_is_refused():
    guard, before = KeyGuard(), time.monotonic()
    assert not guard.allows("f", before)
    guard.show("1")
    assert not guard.allows("c", before - 1)
    assert guard.allows("k", time.monotonic())


@pytest.mark.parametrize("key", ["enter", "c"])
def test_a_held_key_counts_only_after_it_has_been_let_go(pause, key):
    guard = KeyGuard()
    guard.allows(key, time.monotonic())
    guard.show("1")
    now = time.monotonic()
    assert not any(guard.allows(key, now + repeat * pause / 2) for repeat in range(9))
    assert guard.allows(key, now + 6 * pause)


async def test_enter_meant_to_skip_ahead_does_not_submit_the_suggestion(run, account, pause):
    async with run(against_bots("ramchi", deals=1, four_of_a_kind="false")) as player:
        await player.play_until(lambda: player.prompt and player.builder.groups)
        prompt, table_id = player.prompt, player.table.playback.shown.table.id
        await player.press("enter", "enter", "enter")
        await player.see("too soon")
        assert account.client.view(table_id).prompt.id == prompt.id
        await player.press("right", "enter")
        await player.see("the deal is over")


async def test_a_move_typed_ahead_is_checked_against_the_question_that_comes(run, account):
    async with run(against_bots("end320", 2)) as player:
        first = await player.turn()
        table_id = player.table.playback.shown.table.id
        await player.press("/", "x")
        account.client.submit_move(table_id, first.legal_moves[0])
        await player.until(lambda: player.prompt and player.prompt.id != first.id)
        await player.press("enter")
        await player.see("came while you were typing")


@pytest.mark.parametrize("keys", ["aaa", "fff", ["/", *"allin", "enter"]])
async def test_going_all_in_and_a_needless_fold_wait_for_enter(run, account, keys):
    async with run(against_bots("end320", 2)) as player:
        while (await player.turn()).choices[0].verb != "check":
            await player.make(player.prompt.suggestion)
        prompt, table_id = player.prompt, player.table.playback.shown.table.id
        await player.press(*keys)
        await player.see("Sure\\? Enter does it")
        assert account.client.view(table_id).prompt.id == prompt.id
        await player.press("enter")
        await player.until(lambda: account.client.view(table_id).prompt.id != prompt.id)
