import re
from itertools import groupby

import pytest

from cardhall.v1.cards_pb2 import Move
from cardhall_cli.requests import Resume
from cardhall_cli.tui.drawing.cards import with_symbol
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.table.move_builder import cards_of
from tests.support.relay import Relay
from tests.tui.player import against_bots

NEXT = "Enter (next deal|standings)"


def own_moves(account, table_id):
    seat = account.client.view(table_id).seat
    moves = (move.split(" ", 1) for move in account.client.record(table_id).moves)
    return [text for mover, text in moves if int(mover) == seat]


@pytest.mark.parametrize(
    ("game", "players"),
    [("big-two", 4), ("khanhoo", 2), ("ramchi", 3), ("end320", 3), ("woodward", 3)],
)
async def test_a_whole_deal_is_played_by_keys_and_its_score_explained(run, account, game, players):
    async with run(against_bots(game, players)) as player:
        made = []
        while not made:  # a deal may end before the player is asked anything
            made = await player.finish_deal()
            await player.see(rf"(?s)est wins\):.*{NEXT}")  # once it has scrolled to the totals
            screen, table_id = player.screen, player.table.playback.shown.table.id
            await player.press("enter")
    scores = [event for event in account.client.events(table_id) if event.kind == "scored"]
    assert len(scores) >= players
    name = account.player.name
    assert re.search(rf"▶ +[+-]?\d+  {name} ", screen)
    assert len(re.findall(rf"(?m)^ [ ▶] +[+-]?\d+  (Bot|{name}) ", screen)) == players


async def test_a_newcomer_goes_from_the_menu_to_the_standings_and_a_rematch(run, account):
    async with run() as player:
        await player.see("Pick a game")
        await player.press("enter")
        await player.see("Play against bots")
        await player.press("enter")
        made = await player.finish_deal()
        first = player.table.playback.shown.table.id
        await player.click("Enter standings")
        await player.see("✓ Shuffle verified")
        assert re.search(rf"\d(st|nd|rd|th) +{account.player.name} \(you\)", player.screen)
        played = [move for move in own_moves(account, first) if move != "pass"]
        assert played == [move.text for move in made if move.verb != "pass"]
        await player.press("r")
        await player.turn()
        assert player.table.playback.shown.table.id != first


async def test_cards_are_picked_and_played_with_the_mouse(run):
    async with run(against_bots("big-two", deals=5)) as player:
        await player.turn()
        cards, hand = cards_of(player.prompt.legal_moves[0]), player.hand
        lines = player.screen.split("\n")
        row = next(at for at, line in enumerate(lines) if line.count("▐") == 13)
        columns = [at for at, cell in enumerate(lines[row]) if cell == "▐"]
        for card in cards:
            await player.pilot.click(offset=(columns[hand.index(card)] + 1, row))
        await player.see(f"✓ play {' '.join(map(with_symbol, cards))}: ")
        await player.click("Enter play")
        await player.until(lambda: set(player.hand) == set(hand) - set(cards))


async def test_a_refused_move_is_explained_and_nothing_is_lost(run, account):
    async with run(against_bots("ramchi", deals=1, four_of_a_kind="false")) as player:
        await player.play_until(lambda: player.prompt and player.builder.groups)
        prompt, table_id = player.prompt, player.table.playback.shown.table.id
        three = list(prompt.suggestion.groups[0].cards)
        await player.press("backspace")
        await player.pick(*three[:2])
        await player.press("enter")
        await player.until(lambda: "is not three cards" in player.table.notice.text)
        assert [each.card for each in player.builder.cards] == three[:2]
        await player.type("/1X")
        await player.see(r"(?s)✗ .*1X.*\n 1X")
        assert player.prompt.id == prompt.id
        await player.press("backspace", "backspace")
        await player.type("".join(three).lower())
        await player.see("the deal is over")
    assert own_moves(account, table_id)[-1] == f"arrange {' '.join(three)}"


async def test_one_key_goes_round_the_legal_moves_and_another_asks_a_bot(run):
    async with run(against_bots("khanhoo", 2)) as player:
        await player.play_until(lambda: player.prompt and player.prompt.choices[0].max_cards)
        moves = player.prompt.legal_moves
        await player.press("n", "n")
        await player.see(f"2 of {len(moves)}")
        await player.press("N", "N")
        assert cards_of(player.builder.move) == cards_of(moves[-1])
        await player.press("h")
        await player.see("✓ Hint: ")
        assert len(player.builder.cards) == 1


async def test_the_hint_key_goes_round_the_best_few_moves(run):
    async with run(against_bots("end320", 2)) as player:
        await player.play_until(lambda: player.prompt)
        await player.press("h")
        await player.see("to win the match")
        best = player.builder.move
        await player.press("h")
        await player.see("2 of ")
        assert player.builder.move != best


async def test_a_suggested_arrangement_can_be_edited(run, account):
    async with run(against_bots("ramchi", deals=1, four_of_a_kind="false")) as player:
        await player.play_until(lambda: player.prompt and player.builder.groups)
        *kept, dropped = (list(group.cards) for group in player.prompt.suggestion.groups)
        table_id = player.table.playback.shown.table.id
        await player.pick(dropped[0])
        await player.see("\n … ")
        await player.pick(*dropped[1:])
        await player.press("y")
        await player.see(r"offer\s+to\s+stop")
        await player.press("enter")
        await player.see("the deal is over")
    assert own_moves(account, table_id)[-1] == f"arrange {' / '.join(map(' '.join, kept))} stop"


async def test_an_amount_is_typed_or_stepped_and_never_cut_down(run):
    async with run(against_bots("end320", 2)) as player:
        await player.turn()
        await player.press("9", "9", "9")
        await player.see("✗ ")
        assert player.builder.move.amount == 999
        await player.press("backspace", "right")
        await player.see("✓ raise 100")
        await player.press("enter")
        await player.until(lambda: any(each.amount == 100 for each in player.table.playback.log))


@pytest.fixture
def relay(platform):
    with Relay(platform.address) as relay:
        yield relay


@pytest.mark.parametrize("lost", ["the move", "the reply"])
async def test_a_lost_connection_shows_a_banner_and_the_move_is_made_once(
    run, new_account, relay, lost
):
    account = new_account(relay.address)
    async with run(against_bots("big-two", deals=5), account) as player:
        move = (await player.turn()).legal_moves[0]
        table_id = player.table.playback.shown.table.id
        await player.pick(*cards_of(move))
        relay.refusing = relay.losing_replies = True
        if lost == "the move":
            relay.cut()
        await player.press("enter", "enter")
        await player.see("Sending your move")
        relay.cut()
        await player.see("Connection lost")
        relay.refusing = False
        await player.until(lambda: len(player.hand) == 13 - len(cards_of(move)))
        await player.until(lambda: "Connection lost" not in player.screen)
    seat = account.client.view(table_id).seat
    plays = [each for each in account.client.events(table_id) if each.kind == "played"]
    assert [list(each.cards) for each in plays if each.seat == seat] == [cards_of(move)]


async def test_quitting_keeps_the_seat_and_resume_finds_it(run):
    async with run(against_bots("end320", 2)) as player:
        prompt = await player.turn()
        table_id = player.table.playback.shown.table.id
        await player.press("q")
    assert player.app.session.unfinished == {table_id}
    async with run(Resume("")) as player:
        assert (await player.turn()).id == prompt.id


async def test_moves_wait_their_turn_at_a_slow_pace_until_skipped(run, monkeypatch):
    monkeypatch.setitem(PACES, "slow", 600)
    async with run(against_bots("end320", 2)) as player:
        prompt = await player.turn()
        await player.press("-", "-", "-")
        await player.see("slow pace")
        await player.make(prompt.legal_moves[0])
        await player.until(lambda: player.table.playback.seat.prompt)
        await player.see("Enter skip ahead")
        assert not player.prompt
        await player.press("enter")
        await player.turn()


async def test_the_rules_open_over_the_table_and_the_table_follows_a_resize(run):
    async with run(against_bots("end320", 2)) as player:
        await player.turn()
        await player.press("?")
        await player.see("How to play EnD320")
        await player.press("escape")
        await player.see("Your turn")
        assert "Log and chat" not in player.screen
        await player.pilot.resize_terminal(150, 45)
        await player.see("Log and chat")


async def test_the_end_of_a_deal_waits_for_a_half_typed_line(run, account):
    async with run(against_bots("end320", 2)) as player:
        await player.turn()
        await player.press("m", "s", "o")
        account.client.submit_move(player.table.playback.shown.table.id, "fold")
        await player.until(
            lambda: any(each.kind == "deal_ended" for each in player.table.playback.log)
        )
        await player.type(" quick")
        await player.click("Enter next deal")
        await player.press("L")
        await player.see("says: so quick")


async def test_a_terminal_that_is_far_too_small_does_no_harm(run):
    async with run(against_bots("woodward", 8)) as player:
        await player.turn()
        for size in (60, 20), (30, 10), (6, 3), (80, 24):
            await player.pilot.resize_terminal(*size)
            await player.press("n", "?")
            await player.until(lambda: not player.table.is_active)
            await player.press("escape")
            await player.turn()
        await player.see("(?s)Stock.*▲.*Your turn")


async def test_a_match_left_for_the_menu_is_resumed_from_it(run):
    async with run(against_bots("end320", 2)) as player:
        prompt = await player.turn()
        await player.press("z")
        await player.choose("Back to the menu")
        await player.choose("Resume")
        await player.choose("EnD320 +20")
        assert (await player.turn()).id == prompt.id


async def test_a_player_with_no_chips_is_not_stopped_by_the_bots_deals(run, account):
    def deals_missed(table_id):
        kinds = [event.kind for event in account.client.events(table_id)]
        return kinds.count("deal_started") - kinds.count("dealt")

    missed = 0
    while missed < 2:  # the player may win, or go out too late
        async with run(against_bots("end320", 4, chips=20, ante=5, deals=8)) as player:
            score_screens = 0
            while "Enter standings" not in player.screen:
                await player.until(lambda: player.prompt or re.search(NEXT, player.screen))
                if player.prompt:
                    await player.make(player.prompt.legal_moves[-1])  # folds, and pays each ante
                elif "Enter next deal" in player.screen:
                    score_screens += 1
                    await player.press("enter")
            table_id = player.table.playback.shown.table.id
        missed = deals_missed(table_id)
    dealt_in = [event for event in account.client.events(table_id) if event.kind == "dealt"]
    assert score_screens == len(dealt_in)


async def test_the_score_screen_has_the_totals_from_before_the_next_ante(run):
    async with run(against_bots("end320", 2)) as player:
        await player.turn()
        await player.make(Move(verb="fold"))
        found = await player.see(r"Chips now \(highest wins\): +\S+ (\d+) +Bot 1 (\d+)")
        change = int((await player.see(r"▶ +(-\d+) "))[1])
    assert int(found[1]) + int(found[2]) == 400 and change <= -5


@pytest.mark.parametrize(
    ("game", "ranks"),
    [("big-two", "3 4 5 6 7 8 9 10 J Q K A 2"), ("khanhoo", "A 2 3 4 5 6 7 8 9 J Q K")],
)
async def test_sorting_by_suit_follows_the_games_ranks(run, game, ranks):
    async with run(against_bots(game, 3)) as player:
        await player.turn()
        while player.app.session.preferences.order != "suit":
            await player.press("o")
        hand = player.hand
    suits = [list(cards) for _, cards in groupby(hand, lambda card: card[-1])]
    assert len(suits) == len({card[-1] for card in hand})
    for cards in suits:
        places = [ranks.split().index(card[:-1]) for card in cards if card != "JK"]
        assert places == sorted(places)
