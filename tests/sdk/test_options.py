import pytest

import cardhall


@pytest.fixture
def big_two(client):
    return client.game("big-two").game


@pytest.mark.parametrize(
    "given",
    [{}, {"style": "pusoy_dos"}, {"style": "taiwan", "bombs": False, "pass_locks_out": False}],
)
def test_a_tables_options_are_worked_out_from_what_the_server_lists(client, big_two, given):
    with client.sit(client.play_bots("big-two", options=given)) as seat:
        listed = dict(seat.update.table.settings.options)
    values = cardhall.option_values(big_two, listed)
    assert values == cardhall.option_values(big_two, given) | {"packs": "1"}
    assert cardhall.changed_options(big_two, listed).keys() == {*given, "packs"}


def test_choosing_a_style_replaces_what_it_sets_and_keeps_the_rest(big_two):
    chosen = cardhall.with_option(big_two, {"runs": "poker", "deals": 3}, "style", "taiwan")
    assert chosen == {"deals": "3", "style": "taiwan"}
    assert cardhall.option_values(big_two, chosen)["runs"] == "two_high"
    assert cardhall.with_option(big_two, chosen, "bombs", True) == chosen
    chosen = cardhall.with_option(big_two, chosen, "bombs", False)
    assert chosen["bombs"] == "false"
    assert cardhall.with_option(big_two, chosen, "style", "standard") == {"deals": "3"}


def test_any_game_tells_the_rules_of_a_table(client):
    taiwanese = client.game("big-two", players=3, options={"style": "taiwan"}).rules_in_play
    assert "A flush is no play, though a running flush is." in taiwanese
    assert client.game("khanhoo", options={"target": 7}).rules_in_play == ["Target: 7."]


def test_the_rules_of_a_table_that_cannot_be_are_refused(client):
    with pytest.raises(cardhall.BadRequest, match="style must be standard or hong_kong"):
        client.game("big-two", options={"style": "macau"})
    with pytest.raises(cardhall.BadRequest, match="2 to 8 players, not 9"):
        client.game("big-two", players=9)
