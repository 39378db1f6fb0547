from cardhall_cli.requests import Watch
from cardhall_cli.tui.drawing.cards import with_symbol
from cardhall_cli.tui.table.move_builder import cards_of
from tests.support.playing import finish_match


async def at_the_standings(player):
    while await player.see("Enter standings|the match is over"):
        if "the match is over" in player.screen:
            return
        await player.press("enter")


async def test_a_player_goes_over_each_choice_on_the_table_as_it_stood(run, account):
    options = {"deals": 2, "four_of_a_kind": False}
    table_id = finish_match(account.client, "ramchi", options=options).table
    async with run(Watch(table_id)) as player:
        await at_the_standings(player)
        await player.press("v")
        await player.see("Every choice")
        moves = account.client.review(table_id).moves
        assert f"You had {len(moves)} choices" in player.screen
        await player.choose("Deal 1, choice 1")
        for number, move in enumerate(moves, 1):
            await player.see(f"choice {number} of {len(moves)}")
            table, verdict = player.screen.split("You:    ")
            assert verdict.lstrip().startswith(f"{move.chance:.1%} to win after {move.move.verb}")
            assert ("A mistake" in table) == move.mistake
            assert "▶ You" in table  # still to move
            assert all(with_symbol(card) in verdict for card in cards_of(move.move))
            await player.press("right")
        await player.press("escape")
        await player.see("Every choice")
        await player.press("escape")
        await player.see("the match is over")


async def test_a_spectator_is_offered_no_review(run, account, new_account):
    table_id = finish_match(account.client, "ramchi", options={"deals": 1}).table
    async with run(Watch(table_id), new_account()) as player:
        await at_the_standings(player)
        assert "review" not in player.screen
