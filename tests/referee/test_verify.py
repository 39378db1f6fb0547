import json
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT, Record
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_PLAYING
from cardhall_games.registry import game_ids
from cardhall_referee.json_input import BadInput
from cardhall_referee.record_file import LONGEST_RECORD, MOST_CONTAINERS, MOST_VALUES, parse_record
from cardhall_referee.verify import app
from cardhall_wire.record_checks import RecordMismatch
from cardhall_wire.replay import UnsupportedRecord, replay_record
from tests.referee.records import NEWER, as_json, newer_record, record_of


def verify(saved, *flags):
    return CliRunner().invoke(app, ["-", *flags], input=saved, catch_exceptions=False)


def complaint(saved, status):
    result = verify(saved)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    return result.stderr


@pytest.mark.parametrize("game_id", game_ids())
def test_an_honest_record_is_verified(game_id, tmp_path):
    file = tmp_path / "match.json"
    file.write_text(as_json(record_of(game_id)), encoding="utf-8")
    result = CliRunner().invoke(app, [str(file)])
    assert (result.exit_code, result.stdout[:9]) == (0, "Verified:")


def test_a_table_that_was_stopped_is_verified_as_far_as_it_went():
    record = record_of("big-two", stop_after=5)
    assert "before the match was over" in verify(as_json(record)).stdout
    record.status = TABLE_STATUS_FINISHED
    assert "after 5 moves the match is not over" in complaint(as_json(record), 1)


def test_a_table_that_never_dealt_has_only_its_commitment_checked():
    record = record_of("big-two", stop_after=0)
    record.ClearField("shuffles")
    assert "never dealt" in complaint(as_json(record), 1)
    record.ClearField("result")
    assert verify(as_json(record)).exit_code == 0


def falsified(record, path, value):
    fields = part = json.loads(as_json(record))
    *above, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("."))
    for key in above:
        part = part[key]
    part[last] = value(part[last]) if callable(value) else value
    return json.dumps(fields)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("secret", "00" * 32, "the commitment is not the hash"),
        ("secret", "xyz", "not hexadecimal"),
        ("table", "t2", "the commitment is not the hash"),
        ("options", {}, "the commitment is not the hash"),
        ("randomness.1", "other", "the shuffle of deal 1 has"),
        ("randomness", lambda added: added[1:], "for 3 of 4 seats"),
        ("randomness.0", "luck\n0", "line break"),
        ("shuffles.1.cards", lambda cards: cards[:-3], "the shuffle of deal 2 has"),
        ("shuffles.1.number", 4, "reshuffle 4 of deal 2 stands where"),
        ("shuffles", lambda all_: all_[:-1], "is missing"),
        ("shuffles", lambda all_: all_ + all_[:1], "never took place"),
        ("moves.0", lambda move: f"{move[0]} discard AS", "move 0, "),
        ("moves.3", "\x1b[2Jdraw", r"move 3, '\x1b[2Jdraw', is refused"),
        ("moves", lambda moves: moves[:-1], "the match is not over"),
        ("moves", lambda moves: [*moves, "0 draw"], "the match is over"),
        ("steps.2", 9, "the steps are not"),
        ("marks", [{"move": 10**6}], "no such move"),
        ("status", TABLE_STATUS_PLAYING, "has ended"),
        ("result.places", [1, 1, 1, 1], "gives places [1, 1, 1, 1], but"),
        ("result.totals.0", lambda total: total + 1, "gives totals"),
        ("result.tallies.0.values.0", 999, "gives cents"),
        ("result.tallies", [], "must give places, totals, cents"),
    ],
)
def test_the_first_mismatch_is_named(path, value, said):
    assert said in complaint(falsified(record_of("woodward"), path, value), 1)


def test_a_reshuffle_is_checked():
    record = record_of("woodward", stop_after=400, by="timeout_move")
    reshuffle = next(shuffle for shuffle in record.shuffles if shuffle.number)
    assert verify(as_json(record)).exit_code == 0
    reshuffle.cards = " ".join(sorted(reshuffle.cards.split()))
    assert "reshuffle 1 of deal 1 has" in complaint(as_json(record), 1)


@pytest.mark.parametrize(("by", "status"), [("timeout_move", 0), ("suggested_move", 1)])
def test_a_move_marked_as_out_of_time_must_be_that_move(by, status):
    record = record_of("big-two", by=by)
    for position in range(len(record.moves)):
        record.marks.add(move=position, kind=MARK_KIND_TIMEOUT)
    assert verify(as_json(record)).exit_code == status


def test_a_record_is_held_to_the_commitment_given():
    record = record_of("big-two")
    assert verify(as_json(record), "--commitment", record.commitment.upper()).exit_code == 0
    result = verify(as_json(record), "--commitment", "00", "--json")
    assert (result.exit_code, json.loads(result.stdout)["verified"]) == (1, False)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
def test_a_record_reads_the_same_however_it_was_saved(encoding):
    clean = as_json(record_of("big-two"))
    saved = ("\r\n" + clean.replace("\n", "\r\n\r\n\t") + "\r\n").encode(encoding)
    assert verify(saved).stdout == verify(clean).stdout != ""


@pytest.mark.parametrize("number", ["1", 1.0])
def test_a_number_may_have_been_rewritten_by_another_tool(number):
    assert verify(falsified(record_of("big-two"), "format", number)).exit_code == 0


def test_a_record_cut_off_anywhere_says_so():
    whole = as_json(record_of("big-two", stop_after=2))
    for length in range(1, len(whole)):
        with pytest.raises(BadInput, match="the record is cut off"):
            parse_record(whole[:length])


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ("", "is empty"),
        ("hello", "is not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff\0", "is not JSON"),
        ("[1]", "must be a JSON object"),
        ('{"places": [1, 2]}', "not a record"),
        ('{"format": 1, "moves": 7}', "is damaged"),
        ('{"format": 1, "secret": "a", "secret": "b"}', "'secret' appears twice"),
        ('{"format": 1, "game": "\\ud800"}', "half a character"),
        ('{"format": ' + "9" * 5000 + "}", "number that is too long"),
        ('{"format": 1} and more', "is not JSON: Extra data"),
        ("[" * 100_000, "nested too deeply"),
        ("[" * LONGEST_RECORD, "over 400,000 objects and arrays"),
        ('{"occupants": [' + "{}," * MOST_CONTAINERS + "{}]}", "over 400,000 objects and arrays"),
        ('{"steps": [' + "0," * MOST_VALUES + "0, 0]}", "over 2,000,000 values"),
        (" " * (LONGEST_RECORD + 1), "over 16 MB"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_file_that_is_no_record_gets_its_cause(saved, said):
    assert said in complaint(saved, 2)


@pytest.mark.parametrize("field", ["format", "table", "moves", "options", "end_time", "unknown"])
def test_no_depth_of_nesting_crashes_the_reader(field):
    for depth in range(sys.getrecursionlimit() - 100, sys.getrecursionlimit()):
        with suppress(BadInput):
            assert parse_record(f'{{"format": 1, "{field}": {"[" * depth}{"]" * depth}}}').format


@pytest.mark.parametrize("kind", NEWER)
def test_a_newer_record_is_neither_verified_nor_a_mismatch(kind):
    saved = as_json(newer_record(kind))
    said = complaint(saved, 2)
    assert "can't check this match" in said and NEWER[kind][1] in said and "upgrade" in said
    answer = json.loads(verify(saved, "--json").stdout)
    assert (answer["verified"], answer["mismatch"]) == (None, None)
    assert NEWER[kind][1] in answer["unchecked"]


def test_a_newer_format_may_have_changed_the_fields_that_need_the_rules():
    assert "format 2" in complaint(falsified(newer_record("format"), "moves", 7), 2)


@pytest.mark.parametrize("kind", NEWER)
@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("secret", "00" * 32, "the commitment is not the hash"),
        ("randomness.1", "other", "the shuffle of deal 1 has"),
        ("shuffles.0.cards", lambda cards: " ".join(sorted(cards.split())), "but the seed gives"),
    ],
)
def test_being_newer_hides_no_broken_commitment_or_shuffle(kind, path, value, said):
    record = newer_record(kind)
    assert said in complaint(falsified(record, path, value), 1)
    assert verify(as_json(record), "--commitment", "00").exit_code == 1


def test_a_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(app, [str(tmp_path / "lost.json")])
    assert result.exit_code == 2
    assert "lost.json': No such file" in result.stderr


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["move", "kind", "name", "cards", "x"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
PATHS = [
    *Record.DESCRIPTOR.fields_by_name,
    *["occupants.0", "randomness.0", "shuffles.0", "shuffles.0.deal", "moves.1", "result.places"],
]


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(st.sampled_from(PATHS), ANY_JSON)
def test_no_damage_to_a_record_crashes_the_reader_or_changes_what_is_verified(path, value):
    honest = record_of("big-two", stop_after=4)
    with suppress(BadInput, UnsupportedRecord, RecordMismatch):
        record = parse_record(falsified(honest, path, value))
        list(replay_record(record))
        for field in ("secret", "moves", "shuffles", "result"):
            assert getattr(record, field) == getattr(honest, field)
