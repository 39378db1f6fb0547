"""A game from another package, through the unchanged engine, `random` bot and command line."""

import json
import sys

from tests.examples.running import output_of
from tests.support.deployment import Deployment
from tests.support.plugins import with_sevens  # noqa: F401


def test_a_sixth_game_is_played_exported_and_verified(with_sevens, monkeypatch, tmp_path):  # noqa: F811
    def cardhall(*words):
        return output_of(sys.executable, "-m", "cardhall_cli", *words)

    monkeypatch.setenv("PYTHONPATH", with_sevens["PYTHONPATH"])
    with Deployment.on_one_address(tmp_path / "servers", durable=False) as platform:
        monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("CARDHALL_SERVER", platform.address)
        table = ["--players", "3", "--bots", "random", "--set", "pips=true"]
        played = cardhall("play", "Fan Tan", *table, "--autoplay", "--json")
        ending = json.loads(played.splitlines()[-1])
        exported = cardhall("export", ending["table"])

    assert ending["verified"] is True
    assert sorted(ending["totals"])[0] == 0 < sorted(ending["totals"])[1]
    record = json.loads(exported)
    assert (record["game"], record["options"]) == ("sevens", {"pips": "true"})
    assert [each.get("bot_level") for each in record["occupants"]].count("random") == 2
    assert not record.get("marks"), "the bots made their own moves"
    (tmp_path / "match.json").write_text(exported)
    cardhall("verify", tmp_path / "match.json")
