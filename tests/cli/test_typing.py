"""What can be typed at a table, in a lobby and in the queue."""

import re
import signal

import pytest

import cardhall
from cardhall.v1.cards_pb2 import Choice, Prompt
from cardhall.v1.table_pb2 import Occupant, Table, Update
from cardhall_cli import forced_moves
from tests.cli.people import TWO_DEALS
from tests.support.waiting import wait_until


def test_a_script_is_helped_and_its_mistakes_cost_nothing(ada):
    typed = ["\ufeffHELP\r", "rules", "zz", "play", "\x1b[2J", "x" * 20_000, "hint", "ok", "quit"]
    played = ada.run("play", *TWO_DEALS, typed=typed)
    assert played.status == 0 and "\x1b" not in played.out
    assert "play 3D 3H" in played.out and "# Big Two" in played.out
    assert played.out.count("\nNo: ") == 4 and "Type ok" in played.out
    with ada.client() as client:
        match = next(client.unfinished_matches())
        events = client.events(match.table.id)
        assert any(each.seat == match.seat and each.kind in ("played", "passed") for each in events)


def test_a_hint_lists_the_best_moves_each_with_a_chance_and_a_reason(ada):
    # The first question is a bet, with several moves to weigh.
    table = "end320", "--players", "2", "--bots", "easy"
    out = ada.run("play", *table, typed=["hint", "quit"]).out
    advice, *lines = out[out.index("A bot would ") :].splitlines()
    hinted = dict(line.strip().split(": ", 1) for line in lines if line.startswith("  "))
    assert len(hinted) == 3
    best, *others = hinted
    assert advice.startswith(f"A bot would {best}") and advice.endswith("Type ok to do so.")
    assert re.match(r"[^;]*\d+%[^;]*; .", hinted[best])
    assert all(re.search(r".; (keeps|takes|ends) ", hinted[each]) for each in others)


def test_a_bot_finishes_for_a_leaver_and_one_key_starts_a_rematch(ada):
    command = ada.start("play", *TWO_DEALS, "--plain", terminal=True)
    first = command.expect("Big Two for 3")
    command.expect("Your turn")
    command.type("leave")
    command.expect("Press r for a rematch")
    assert "cardhall review" in command.expect("To go over your moves")
    name = ada.login["name"]
    after_leaving = "".join(command.out).partition("a bot holds the seat.\n")[2].splitlines()
    moves = [line for line in after_leaving if line.startswith((f"{name} play", f"{name} pass"))]
    assert moves and all(line.endswith(" (A bot had the seat.)") for line in moves)
    command.type("r", end="")
    assert command.expect("Big Two for 3") != first
    command.type("\x04", end="")
    assert "cardhall resume" in command.finish().complaint


def test_a_line_typed_before_the_question_does_not_answer_it(ada):
    command = ada.start("play", "end320", "--players", "2", "--plain", terminal=True)
    command.type("fold")
    command.expect("Your turn")
    command.expect("No: ")
    command.type("quit")
    assert f"{ada.login['name']} folds" not in command.finish().out


def test_a_person_must_confirm_going_all_in(ada):
    command = ada.start("play", "end320", "--players", "2", "--plain", terminal=True)
    command.expect("allin")
    command.type("allin")
    command.expect("Really allin")
    with ada.client() as client:
        match = next(client.unfinished_matches())
        asked = client.view(match.table.id).prompt
        assert "allin" in [choice.verb for choice in asked.choices]
        command.type("ok")
        wait_until(lambda: client.view(match.table.id).prompt.id != asked.id)


def test_a_revoked_login_is_not_told_to_resume(ada):
    command = ada.start("play", "end320", "--players", "2", "--plain", terminal=True)
    command.expect("Your turn")
    with ada.client() as client:
        client.log_out()
    command.type("hint")
    complaint = command.finish().complaint
    assert "revoked" in complaint and "resume" not in complaint


def test_a_second_line_typed_with_a_move_does_not_answer_the_next_question(ada):
    command = ada.start("host", "khanhoo", "--players", "2", "--bot-pause", "0", terminal=True)
    command.type("bots easy", "start")
    while "draw" not in command.expect("Type: "):
        command.type("moves", "1")
    command.type("draw", "moves", "1")
    refusal = command.expect("No: ")
    assert "typed before this question" in refusal or "not your turn" in refusal


def test_a_host_runs_the_lobby_chats_mutes_leaves_and_comes_back(ada, bob, person, platform):
    host = ada.start("host", "big-two", "--public", "--plain", terminal=True)
    code = host.expect("cardhall join").split()[2]
    host.type("start", "players many", "set nonsense=1", "dance")
    for mistake in ("seat", "'many'", "nonsense", "'dance'"):
        assert mistake in host.expect("Not done: ")
    host.type("set deals=2", "clock 0", "players 3")
    host.expect("Big Two for 3, deals=2, no clock")
    assert code in bob.call("tables", "big-two", "--limit", 1000).out

    unwanted = person(platform.address).start("join", code)
    unwanted.expect("Seats: ")
    host.type("remove 2")
    assert "removed" in unwanted.finish().complaint

    with bob.client() as friend:
        friend.join_lobby(code)
        host.type("bots easy", "start")
        with friend.sit(friend.wait_for_table(code)) as seat:
            host.expect("Deal 1")
            friend.chat(seat.table_id, "[bold]hello[/]")
            assert host.expect("hello") == f"{bob.login['name']} says: [bold]hello[/]"
            host.type("mute")
            host.expect("Muted: ")
            friend.chat(seat.table_id, "unheard")
            host.type("say goodbye")
            host.expect("says: goodbye")
            host.type("leave")
            host.expect("A bot holds your seat")
            host.type("pass")
            host.expect("type back")
            host.type("back", "quit")
            assert "unheard" not in host.finish().out
            occupant = friend.view(seat.table_id).table.occupants[0]
            assert occupant.left and not occupant.away
            resumed = ada.start("resume", "--plain", terminal=True)
            resumed.expect(f"Still muted: {bob.login['name']}")
            resumed.type("quit")
            heard = resumed.finish().out
            assert "says: goodbye" in heard and "unheard" not in heard


def test_a_friend_who_hangs_up_is_reported(ada, bob):
    with bob.client() as friend:
        code = friend.create_lobby("end320", players=2, start_when_full=True).code
        command = ada.start("join", code, "--plain", terminal=True)
        place = friend.wait_for_table(code)
        with friend.sit(place):
            command.expect("Deal 1")
        command.expect(f"{bob.login['name']} is offline.")
        with friend.sit(place):
            command.expect(f"{bob.login['name']} is back.")


def test_a_scripted_host_waits_for_a_full_table_and_a_spectator_sees_no_hand(ada, bob):
    host = ada.start("host", "end320", "--players", "2", "--set", "deals=1")
    host.type("start", "leave")
    code = host.expect("cardhall join").split()[2]
    with bob.client() as friend:
        friend.join_lobby(code)
        place = friend.wait_for_table(code)
    watcher = bob.start("watch", place.table_id, "--profile", "watcher")
    watcher.expect(f"{bob.login['name']} to sit down")
    assert bob.call("join", code, "--autoplay").status == host.finish().status == 0
    watched = watcher.finish().out
    assert "Final standings" in watched and watched.endswith("Shuffle verified.\n")
    assert "is dealt" not in watched and "Your hand" not in watched


def test_a_host_whose_input_ends_closes_the_lobby(ada, bob):
    hosted = ada.run("host", "khanhoo", "--json")
    assert hosted.complaint == "cardhall: standard input ended; the table is closed"
    assert "close" in bob.call("join", hosted.objects[0]["code"]).complaint


@pytest.mark.parametrize("how", ["cancel", "ctrl-c"])
def test_leaving_the_queue_withdraws_the_ticket(ada, how):
    command = ada.start("queue", "big-two", "--players", "7", "--no-bots")
    assert "1 in the queue for a table of 7" in command.expect("Waited")
    if how == "cancel":
        command.type("cancel")
    else:
        command.process.send_signal(signal.SIGINT)
    left = command.finish()
    assert left.status == (0 if how == "cancel" else 130) and "have no seat" in left.err
    with ada.client() as client, pytest.raises(cardhall.NotFound):
        next(client.watch_ticket())


def test_a_step_that_can_only_be_declined_needs_no_input(ada):
    typed = ["moves", "1"] * 2
    played = ada.run("play", "ramchi", "--set", "deals=1", "--bots", "easy", "--json", typed=typed)
    assert played.objects[-1]["verified"] is True
    for prompt in (line["prompt"] for line in played.objects if "prompt" in line):
        assert not all(choice["declines"] for choice in prompt["choices"])


@pytest.mark.parametrize(
    ("sealed", "other", "pauses"), [(True, "bob", True), (True, "", False), (False, "bob", False)]
)
def test_a_forced_move_waits_only_where_people_could_read_its_speed(sealed, other, pauses):
    table = Table(occupants=[Occupant(player_id="ada"), Occupant(player_id=other)])
    update, prompt = Update(table=table, seat=0), Prompt(sealed=sealed)
    waits = {forced_moves.pause_before_forced_move(update, prompt) for _ in range(20)}
    assert (len(waits) > 1 and min(waits) > 0.5) if pauses else waits == {0}
    update.time_left_ms = 400
    assert forced_moves.pause_before_forced_move(update, prompt) <= 0.2


def test_nothing_is_declined_for_a_player_whose_seat_a_bot_holds():
    prompt = Prompt(choices=[Choice(verb="pass", declines=True)])
    update = Update(table=Table(occupants=[Occupant()]), seat=0)
    assert forced_moves.forced_move(update, prompt).verb == "pass"
    update.table.occupants[0].away = True
    assert forced_moves.forced_move(update, prompt) is None
