"""A table among friends, in plain text."""

from tests.cli.people import ONE_DEAL


def test_a_host_runs_the_table(ada, bob, person, platform):
    with ada.client() as host, bob.client() as friend, person(platform.address).client() as late:
        code = host.create_lobby("big-two", players=3, turn_seconds=3 * 24 * 3600).code
        friend.join_lobby(code)
        host.add_bots(code, level="easy")
        place = host.start_lobby(code)
        friend.sit(place.table_id).close()
        name, late_name = friend.me().player.name, late.me().player.name
        command = ada.start("resume", place.table_id, terminal=True)
        command.expect("Deal 1")
        for typed, answer in [
            ("pause", "Type continue to carry on."),
            ("pass", "No: the table is paused"),
            ("continue", "ends the pause."),
            ("hints off", "turns hints off."),
            ("hint", "No: hints are off"),
            ("hints maybe", "No: add on or off."),
            ("undo", "only when you are alone against bots"),
            ("bot nobody", f"No: give a name: {name}."),
            (f"bot {name.upper()}", "the host lets a bot hold the seat."),
            ("end", "type end match"),
        ]:
            command.type(typed)
            command.expect(answer)
        # The clock is rounded down, and may not yet have run for a millisecond.
        prompt = command.expect("Your turn")
        assert "(3 days)" in prompt or "(2 days 23 hours)" in prompt
        late.join_lobby(code, ask_for_seat=True)
        command.expect(f"type admit {late_name}")
        for typed, answer in [
            ("admit", f"{late_name} takes over from Bot 1."),
            ("host " + late_name, f"{late_name} is now the host."),
            ("end match", "No: only the host may do that"),
        ]:
            command.type(typed)
            command.expect(answer)
        late.end_match(place.table_id)
        command.expect("The match was ended early.")
        command.expect("Shuffle verified")


def test_a_script_takes_back_a_move_and_the_shuffle_still_verifies(ada):
    table = (*ONE_DEAL, "--bot-pause", "0")
    for _ in range(10):  # a bot may go out before the player's second choice
        command = ada.start("play", *table)
        command.type("moves", "1", "undo", "moves", "end match")
        played = command.finish()
        if "takes back a move." in played.out:
            break
    assert played.out.count("Deal 1") == played.out.count("takes back a move.") == 1
    assert played.status == 0 and "Shuffle verified." in played.out
