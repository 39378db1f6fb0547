"""Whole matches, most of them played by real processes."""

import json
import signal

import pytest

from cardhall_games.registry import find_game
from tests.cli.people import ONE_DEAL, TWO_DEALS
from tests.support.playing import SHORT_MATCHES, flags_for_short_match
from tests.support.relay import Relay
from tests.support.waiting import wait_until

AUTO = ("--autoplay", "--json")


def short_match(game):
    """With as few seats as the game allows, since each friend is a process."""
    seats = find_game(game).seats[0]
    return seats, (game, *flags_for_short_match(game, players=seats))


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_a_match_against_bots_is_played_verified_and_exported(ada, game, tmp_path):
    seats, words = short_match(game)
    played = ada.call("play", *words, "--bots", "easy", *AUTO)
    first, *_, last = played.objects
    assert played.status == 0 and last["verified"] is True
    assert first["table"] == last["table"]
    assert len(last["places"]) == len(last["totals"]) == seats and min(last["places"]) == 1
    record = tmp_path / "match.json"
    record.write_text(ada.call("export", last["table"]).out)
    assert json.loads(record.read_text())["result"]["totals"] == last["totals"]
    assert ada.call("verify", record).status == 0


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_friends_host_join_and_finish(person, platform, game):
    seats, words = short_match(game)
    host = person(platform.address).start("host", *words, *AUTO)
    opening = json.loads(host.expect('"code"'))
    code = opening["code"].lower()
    friends = [person(platform.address).start("join", code, *AUTO) for _ in range(seats - 1)]
    endings = [command.finish().objects[-1] for command in (host, *friends)]
    assert json.loads(host.out[0]) == opening
    assert sorted(each.pop("seat") for each in endings) == list(range(seats))
    assert all(each == endings[0] for each in endings)
    assert endings[0]["table"] == opening["table"] and endings[0]["verified"] is True


def test_a_match_outlasts_quitting_the_end_of_input_and_ctrl_c(ada):
    quit_ = ada.run("play", *TWO_DEALS, typed=["moves", "1", "quit"])
    advice = quit_.err.splitlines()[-1].partition("run: ")[2]
    assert quit_.status == 0 and advice.startswith("cardhall resume ")

    ended = ada.run(*advice.split()[1:])
    assert ended.status == 1 and "Your hand: " in ended.out
    assert "standard input ended" in ended.complaint and advice in ended.complaint

    command = ada.start("resume")
    command.expect("Your turn")
    command.process.send_signal(signal.SIGINT)
    interrupted = command.finish()
    assert interrupted.status == 130 and advice in interrupted.complaint

    finished = ada.call("resume", "--autoplay")
    assert "Final standings:" in finished.out and finished.out.endswith("Shuffle verified.\n")
    assert not list((ada.home / "seats").glob("*.json"))
    wait_until(lambda: advice.split()[2] in ada.call("history").out)
    assert "no unfinished match" in ada.call("resume").complaint


@pytest.mark.parametrize("field", ["randomness", "commitment"])
def test_resuming_holds_the_table_to_what_was_saved(ada, field):
    ada.run("play", *TWO_DEALS, typed=["quit"])
    (promise,) = (ada.home / "seats").glob("*.json")
    promise.write_text(json.dumps(json.loads(promise.read_text()) | {field: "ab" * 16}))
    resumed = ada.call("resume", *AUTO)
    assert resumed.status == 1 and field in resumed.err
    assert '"verified": true' not in resumed.out


def test_resuming_on_another_computer_says_what_was_not_checked(ada):
    with ada.client() as client:
        older, newer = (client.play_bots("big-two", players=3, level="easy") for _ in range(2))
        client.sit(newer).close()
    listed = ada.call("resume", "--list", "--json").objects
    assert [each["table"] for each in listed] == [newer.table_id, older.table_id]
    resumed = ada.call("resume", "--autoplay")
    assert older.table_id in resumed.err and newer.table_id in resumed.out
    assert "Shuffle verified, though this machine added nothing" in resumed.out


def test_a_cut_connection_mends_itself_and_a_move_typed_meanwhile_is_made_once(person, platform):
    with Relay(platform.address) as relay:
        command = person(relay.address).start("play", *TWO_DEALS, "--json")
        prompt = json.loads(command.expect('"prompt"'))["prompt"]
        relay.refusing = True
        relay.cut()
        command.expect("Lost the connection")
        command.type(prompt["suggestion"]["text"])
        relay.refusing = False
        command.expect("The connection is back")
        command.type(*["moves", "1"] * 100)
        lines = command.finish().objects
    assert lines[-1]["verified"] is True and not any("refused" in line for line in lines)
    prompts = [line["prompt"]["id"] for line in lines if "prompt" in line]
    assert len(prompts) == len(set(prompts))


def test_a_queue_match_is_rated(ada):
    played = ada.call("queue", "big2", "--players", 3, "--bots-after", 0, "--autoplay")
    before, after = played.out.partition("Your rating: ")[2].split()[:3:2]
    assert f"rating {before} to {after}" in ada.call("history", "big-two").out
    assert f"big-two: rated {after} after 1 match" in ada.call("whoami").out
    leaders = ada.call("leaderboard", "big-two", "--json", "--limit", 1000).objects
    ratings = {each["player"]["name"]: each["rating"]["rating"] for each in leaders}
    assert ratings[ada.login["name"]] == int(after)


def test_history_is_paged(ada):
    tables = [ada.call("play", *ONE_DEAL, *AUTO).objects[0]["table"] for _ in range(2)]
    wait_until(lambda: len(ada.call("history", "--json").objects) == 2)
    first, second = (ada.call("history", "--json", "--limit", 1, "--page", n) for n in (1, 2))
    assert [each["table"] for each in second.objects + first.objects] == tables
    assert "--page 2" in first.err and not second.err
