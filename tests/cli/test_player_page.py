from cardhall_cli.player_page import plot
from tests.cli.people import ONE_DEAL
from tests.support.waiting import wait_until


def test_a_page_has_private_matches_only_for_its_own_player(ada, bob):
    ada.call("account", "name", "Ada of the Page")
    result = ada.call("play", *ONE_DEAL, "--autoplay", "--json").objects[-1]
    wait_until(lambda: ada.call("player", "--json").objects[0]["games"], "the archive")

    (page,) = ada.call("player", "--json").objects
    (game,), (bots,), (match,) = page["games"], page["opponents"], page["matches"]
    assert (game["matches"], game["mean_place"]) == (1, result["places"][result["seat"]])
    assert (bots["bot_level"], bots["wins"] + bots["losses"] + bots["ties"]) == ("easy", 2)
    assert match["table"] == result["table"]
    shown = ada.call("player").out
    assert "the server's bots (easy)" in shown and result["table"] in shown

    assert bob.call("player", "ada", "of", "the", "page").out.splitlines() == [
        "Ada of the Page",
        "Only public matches are counted.",
        "There is no finished match to show.",
    ]
    assert bob.call("player", "Nobody at all").status == 2


def test_a_plot_spans_its_values_and_keeps_both_ends():
    assert plot([1000, 1070, 1030]) == "▁█▄"
    assert plot([1000, 1000]) == "▁▁"
    assert plot([0, *[3] * 198, 7]) == "▁" + "▄" * 38 + "█"
