import csv
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import cardhall
from cardhall_cli.codes import read_code
from tests.support.relay import Relay
from tests.support.waiting import wait_until

QUICK = ("big-two", "--set", "deals=1", "--bot-pause", "0", "--bots", "easy")


def create(organiser, *flags):
    (made,) = organiser.call("tournament", "create", *QUICK, *flags, "--json").objects
    return made["code"]


@pytest.fixture
def entrant(platform):
    """Enters a named guest through the SDK."""
    with ExitStack() as stack:

        def enter(code, name):
            client = stack.enter_context(cardhall.Client(platform.address))
            client.log_in_as_guest()
            client.update_me(name=name)
            client.join_tournament(code)
            return client

        yield enter


@pytest.fixture
def relay(platform):
    with Relay(platform.address) as relay:
        yield relay


def play_out(code, *clients):
    def play(client):
        for reservation in client.tournament_tables(code):
            with client.sit(reservation) as seat:
                for prompt in seat.prompts():
                    seat.move(prompt.suggestion)

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, clients))


def test_a_night_is_played_through_cuts_and_counts_toward_its_season(ada, person, relay, entrant):
    code = create(ada, "--rounds", "2", "--season", "Winter of Ada")
    playing = person(relay.address).start("join", code.lower(), "--json", "--autoplay")
    playing.expect('"entered"')
    others = entrant(code, "陳大文"), entrant(code, "=1+1")
    relay.cut()
    assert ada.call("tournament", "start", code).status == 0
    playing.expect('"commitment"')
    relay.cut()
    play_out(code, *others)

    played = playing.finish()
    first, *lines = played.objects
    assert played.status == 0 and first["entered"] and first["code"] == code
    assert [line["verified"] for line in lines if "places" in line] == [True, True]
    assert "places" in lines[-1]

    rows = ada.call("tournament", "standings", code, "--json").objects
    assert [row["played"] for row in rows] == [2, 2, 2]
    assert sum(row["points"] for row in rows) == 3 and rows[0]["rank"] == 1
    assert all(isinstance(row["total"], int) for row in rows)
    season = ada.call("season", "winter", "of", "ada", "--json").objects
    assert {r["name"]: r["points"] for r in season} == {r["name"]: r["points"] for r in rows}

    for words in (("tournament", "standings", code), ("season", "Winter of Ada")):
        sheet = ada.run(*words, "--csv").out
        assert sheet.startswith("\ufeffrank,name,points,played") and sheet.endswith("\r\n")
        assert {"陳大文", "'=1+1"} < {row["name"] for row in csv.DictReader(io.StringIO(sheet))}


def test_an_organiser_corrects_a_result_for_all_to_see(ada, bob, entrant):
    code = create(ada, "--rounds", "1")
    players = [entrant(code, f"Corrected {letter}") for letter in "ABC"]
    ada.call("tournament", "start", code)
    play_out(code, *players)

    correct = ("tournament", "correct", code, "1.1", "--note", "A misdeal")
    assert bob.call(*correct, "--places", "1,2,3").status == 1
    assert ada.call(*correct, "--places", "3,1,1").status == 0
    (table,) = bob.call("tournament", "results", code, "--json").objects
    assert [seat["points"] for seat in table["seats"]] == [0, 0.75, 0.75]
    assert "A misdeal" in bob.call("tournament", "results", code).out

    ada.call(*correct, "--forfeit", "2")
    best = bob.call("tournament", "standings", code).out.splitlines()[1]
    assert best.split()[:3] == ["1", "1.00", "1"] and best.endswith(table["seats"][2]["name"])
    ada.call(*correct, "--void")
    rows = bob.call("tournament", "standings", code, "--json").objects
    assert [row["played"] for row in rows] == [0, 0, 0]


def test_an_organiser_runs_the_night(ada, bob, entrant):
    code = create(ada, "--rounds", "1", "--players", "3")
    bob.call("account", "name", "Second Organiser")

    def run(who, *words):
        (tournament,) = who.call("tournament", words[0], code, *words[1:], "--json").objects
        return tournament

    assert len(run(ada, "organiser", "second organiser")["organisers"]) == 2
    assert run(bob, "rename", "Friday", "night")["settings"]["name"] == "Friday night"
    assert run(bob, "add-round")["settings"]["rounds"] == 2
    assert run(bob, "pause")["paused"] and not run(bob, "resume")["paused"]
    settings = run(bob, "change", "--manual", "--seating", "SWISS", "--clock", "5m")["settings"]
    assert settings["manual_rounds"] and settings["seating"] == "SEATING_SWISS"
    assert (settings["table"]["turn_seconds"], settings["table"]["players"]) == (300, 3)
    assert settings["table"]["options"]["deals"] == "1"

    stays, _ = entrant(code, "Stays Put"), entrant(code, "Goes Away")
    assert run(bob, "remove", "goes", "away")["active_entrants"] == 1
    run(bob, "start")
    with stays.sit(next(stays.tournament_tables(code))) as seat:
        next(seat.prompts())
        run(bob, "end-table", "1.1")
    wait_until(lambda: not stays.tournament(code).tournament.tables_in_play)
    assert run(bob, "end")["status"] == "TOURNAMENT_STATUS_FINISHED"
    assert "Friday night" in ada.call("tournament", "list").out


def test_a_person_sees_the_standings_between_rounds_and_may_leave(ada, entrant):
    code = create(ada, "--rounds", "3", "--manual")
    other = entrant(code, "Plays Once")
    ada.call("tournament", "start", code)
    with other.sit(next(other.tournament_tables(code))) as seat:
        playing = ada.start("tournament", "join", code, "--plain", terminal=True)
        playing.expect("You play from the next round on.")
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)
    playing.expect("Plays Once")
    playing.expect("Round 2 of 3 starts when an organiser says.")
    playing.type("leave")
    assert "you have left the tournament" in playing.finish().err
    assert other.tournament(code).tournament.active_entrants == 1


def test_a_season_has_settings(ada, bob):
    bob.call("account", "name", "Season Helper")
    assert "best 3 nights" in ada.call("season", "Spring", "--create", "--best", "3").err
    assert bob.call("season", "Spring", "--best", "1").status == 1
    ada.call("season", "Spring", "--rename", "Early spring", "--organiser", "Season Helper")
    assert bob.call("season", "Early spring", "--best", "0").status == 0
    (season,) = bob.call("season", "--json").objects
    assert (season["name"], season["best_nights"]) == ("Early spring", 0)


def test_the_example_bot_plays_a_contest(ada, platform):
    code = create(ada, "--rounds", "2")
    command = [sys.executable, "examples/contest_bot.py", code, "Example Bot", platform.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        assert "has entered" in bot.stdout.readline()
        ada.call("tournament", "start", code)
        assert bot.stdout.read().startswith("Rank 1, with ")
    (row,) = ada.call("tournament", "standings", code, "--json").objects
    assert (row["name"], row["bot"], row["played"]) == ("Example Bot", True, 2)


def test_mistakes_are_named(ada):
    code = create(ada, "--rounds", "1")
    for words, cause in {
        "create big-two": "--rounds",
        "create big-two --rounds 31": "30",
        "create big-two --rounds 1 --seating knockout": "swiss",
        "create big-two --rounds 1 --break soon": "'soon'",
        "standings ZZZZZZZZ": "tournament",
        f"standings {code} --csv --json": "one of",
        f"change {code}": "what to change",
        f"remove {code} Nobody": "'Nobody'",
        f"end-table {code} 3": "such as 1.2",
        f"correct {code} 1.1 --note x": "--places",
        f"correct {code} 1.1 --note x --places 1,two": "'two'",
    }.items():
        result = ada.call("tournament", *words.split())
        assert (result.status, cause in result.complaint) == (2, True), result


@pytest.mark.parametrize(
    "typed", ["ABCD2345", "http://host:8080/tournament/ABCD2345/screen", "host/join/ABCD2345?x"]
)
def test_a_link_does_for_its_code(typed):
    assert read_code([typed]) == "ABCD2345"
