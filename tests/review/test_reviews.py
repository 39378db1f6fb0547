"""A player asks a real platform for a review."""

import pytest

import cardhall
from cardhall_cli.reviews import plot_lines, with_tables
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_wire.record_checks import seed_of
from cardhall_wire.records import RecordingChance
from tests.cli.people import Person
from tests.support.playing import finish_match, start_match


@pytest.fixture(scope="module")
def client(platform):
    with cardhall.Client(platform.address) as client:
        client.log_in_as_guest()
        yield client


@pytest.fixture(scope="module")
def record(client):
    return finish_match(client, "big-two", options={"deals": 2})


def refusal_of(client, table_id):
    with pytest.raises(cardhall.CardhallError) as caught:
        client.review(table_id)
    return caught.value.reason


def test_a_review_has_each_move_that_had_a_choice_and_the_table_as_it_stood(client, record):
    progress = []
    review = client.review(record.table, progress.append)
    assert (progress[0].ready, progress[0].done, progress[0].total) == (False, 0, review.total)
    assert (review.done, review.unjudged) == (review.total, 0)
    assert (review.outcome > 0) == (record.result.places[review.seat] == 1)

    chance, hands = RecordingChance(seed_of(record)), {}
    match = Match.start(find_game("big-two"), 4, chance, record.options)
    for index, line in enumerate(record.moves):
        seat, move = int(line[0]), line[2:]
        if seat == review.seat and len(match.situation(seat).moves) > 1:
            hands[index] = [card.text for card in match.hand(seat)]
        match.play(seat, move)
    assert [each.index for each in review.moves] == list(hands)

    for each, before in with_tables(review.moves, client.steps(record.table, seat=review.seat)):
        assert record.moves[each.index] == f"{review.seat} {each.move.text}"
        assert record.steps[each.index] == each.step
        assert each.loss == max(each.best_chance - each.chance, 0)
        assert before.private_view.zones[0].cards == hands[each.index]
        assert review.seat in before.asked


def test_a_review_is_in_the_readers_language(client, record, platform):
    english = client.review(record.table)
    with cardhall.Client(platform.address, token=client.token, language="zh-Hant") as other:
        chinese = other.start_review(record.table)
    assert [each.chance for each in chinese.moves] == [each.chance for each in english.moves]
    assert all(each.description.isascii() and each.description for each in english.moves)
    assert not any(each.best_description.isascii() for each in chinese.moves)


def test_only_a_player_gets_a_review_and_only_after_the_match(client, record):
    client.review(record.table)
    stranger = client.with_token("")
    stranger.log_in_as_guest()
    assert refusal_of(stranger, record.table) == "NOT_SEATED"
    assert refusal_of(client, start_match(client)) == "NOT_ENDED"
    assert refusal_of(client, "nosuchtable") == "TABLE_NOT_FOUND"
    assert refusal_of(client, "a.b\0") == "NO_SUCH_MATCH"


def test_the_command_prints_an_object_for_each_choice_or_a_summary(platform, tmp_path):
    ada = Person(tmp_path, platform.address)
    options = "--set", "deals=2", "--set", "four_of_a_kind=false"
    table = ada.run("play", "ramchi", *options, "--autoplay", "--json").objects[-1]["table"]
    moves = ada.call("review", table, "--json").objects
    assert sum(each["move"].startswith("arrange ") for each in moves) == 2
    for each in moves:
        assert each["step"] > 0 and isinstance(each["best"], str) and 0 <= each["loss"] <= 1
    text = ada.call("review", table, "--all").out
    assert f"You had {len(moves)} choices" in text
    assert text.count("Your hand: ") == min(sum(each["mistake"] for each in moves), 3)
    assert all(each["move"] in text for each in moves)
    assert "nosuchtable" in ada.call("review", "nosuchtable").complaint


def test_the_terminals_plot_runs_from_nothing_to_certainty():
    assert plot_lines([0, 0.125, 0.5, 1], 4) == [
        " 100% │   █",
        "      │   █",
        "      │  ██",
        "   0% │ ▄██",
    ]
