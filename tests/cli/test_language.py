"""The games' text follows --language. Commands and JSON keys don't."""

import pytest
from grpc import StatusCode

from cardhall.v1 import players_pb2
from cardhall_games.registry import find_game
from cardhall_text.languages import best_language, paragraphs
from tests.cli.people import ONE_DEAL
from tests.support.stand_in import stand_in


@pytest.mark.parametrize("words", ["history", "watch t"])  # the blocking client, and the other
def test_the_server_is_asked_for_the_language(person, words):
    def refuse(_, context):
        context.abort(StatusCode.NOT_FOUND, dict(context.invocation_metadata())["accept-language"])

    with stand_in(
        GetServer=lambda *_: players_pb2.GetServerResponse(),
        CreateGuest=lambda *_: players_pb2.CreateGuestResponse(token="token"),
        ListMatches=refuse,
        Watch=refuse,
    ) as address:
        outcome = person(address).call(*words.split(), "--language", "zh-TW")
    assert outcome.complaint == "cardhall: zh-TW"


def test_a_match_in_chinese_has_the_same_keys_and_is_verified(ada):
    words = ("play", *ONE_DEAL, "--autoplay", "--json")
    english, chinese = ada.call(*words).objects, ada.call(*words, "--language", "zh-TW").objects
    assert chinese[-1].keys() == english[-1].keys() and chinese[-1]["verified"] is True


def test_the_rules_follow_the_variable(ada, monkeypatch):
    english = find_game("big-two").rules_page
    title = "", paragraphs(english)[0]
    monkeypatch.setitem(best_language("zh-Hant").translations, title, "# 大老二")
    ada.settings["CARDHALL_LANGUAGE"] = "zh-Hant"
    assert ada.call("rules", "big-two").out.startswith("# 大老二\n")
    assert ada.call("rules", "big-two", "--language", "xx").out == english


def test_a_tag_that_is_not_ascii_is_named(ada):
    outcome = ada.call("whoami", "--language", "中文")
    assert outcome.status == 2 and "not a language tag" in outcome.complaint
