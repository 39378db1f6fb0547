import json
import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardhall_games.cards import spell
from cardhall_games.registry import game_ids
from cardhall_referee.replay import app
from cardhall_wire.replay import replay_record
from tests.referee.records import as_json, newer_record, played, record_of


def replay(record, *flags):
    return CliRunner().invoke(app, ["-", *flags], input=as_json(record), catch_exceptions=False)


@pytest.mark.parametrize("game_id", game_ids())
def test_every_move_is_shown_with_all_hands_open(game_id):
    record, (_, dealt) = record_of(game_id), played(game_id, stop_after=0)
    hands = [spell(dealt.hand(seat)) for seat in range(dealt.seats)]
    first, *later = map(json.loads, replay(record, "--json").stdout.splitlines())
    assert first["hands"] == hands
    assert [moment["move"] for moment in later] == record.moves
    assert later[-1]["places"] == record.result.places
    opening, *_, ending = replay(record).stdout.strip().split("\n\n")
    assert all(hand in opening for hand in hands)
    assert "Places: 1. Zoë" in ending


def test_a_name_cannot_act_on_the_terminal():
    record = record_of("big-two")
    record.occupants[0].name = "\x1b[2J{1}[red]"
    assert r"\x1b[2J{1}[red]" in replay(record).stdout


def test_a_false_record_is_not_replayed():
    record = record_of("big-two")
    record.moves[0] = "0 pass"
    result = replay(record)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "mismatch: move 0" in result.stderr


def test_a_newer_record_asks_for_an_upgrade():
    result = replay(newer_record("option"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "can't check or replay" in result.stderr and "upgrade" in result.stderr


@pytest.mark.parametrize("game_id", game_ids())
def test_the_steps_of_a_replay_give_each_move_with_its_state_and_events(game_id):
    record, match = played(game_id)
    first, *later = steps = list(replay_record(record))
    assert (first.moves_made, first.seat, first.move) == (0, None, None)
    assert [f"{step.seat} {step.move}" for step in later] == record.moves
    assert [event for step in steps for event in step.events] == match.events
    assert later[-1].state == match.state


def test_keys_step_forward_and_back_on_a_terminal(tmp_path):
    record, file = record_of("ramchi"), tmp_path / "match.json"
    file.write_text(as_json(record), encoding="utf-8")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from cardhall_referee.replay import app; app()", file]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as process:

        def page_after(keys):
            os.write(ours, keys)
            page = b""
            while b"q quit" not in page:
                page += os.read(ours, 65536)
            return page.decode(errors="replace")

        try:
            assert "Ramchi, deal 1" in page_after(b"")
            assert "move 2 of" in page_after(b"\x1b[C ")
            assert "move 1 of" in page_after(b"\x1b[D")
            assert "deal 2, move" in page_after(b"\x1b[B")
            assert f"move {len(record.moves)} of" in page_after(b"G ")
        finally:
            os.write(ours, b"q")
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
