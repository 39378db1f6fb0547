"""Whatever a server sends stays text."""

import sys

import pytest
from grpc import StatusCode

from cardhall.v1 import games_pb2, lobbies_pb2, matches_pb2, play_pb2, players_pb2
from cardhall.v1.cards_pb2 import Area, Counter, Event, View, Zone
from cardhall.v1.table_pb2 import Occupant, Result, Table, TableSettings, Tally, Update
from cardhall_cli import console
from cardhall_cli.text import safe
from cardhall_cli.wording import sentence_for
from tests.support.stand_in import stand_in

EVIL = "\x1b]0;title\x07\x9b2J\u202e\u2066\r\n\u2028[red]evil[/red]"
PLAYER = players_pb2.Player(name=EVIL, guest=True)
SETTINGS = TableSettings(game=EVIL, options={EVIL: EVIL})
TABLE = Table(id=EVIL, settings=SETTINGS, occupants=[Occupant(name=EVIL, bot_level=EVIL)])
AREA = Area(zones=[Zone(label=EVIL, cards=[EVIL])], counters=[Counter(label=EVIL)], status=EVIL)
UPDATE = Update(
    reset=True,
    table=TABLE,
    view=View(middle=AREA, seats=[AREA]),
    events=[Event(text=EVIL), Event(kind="chat", text=EVIL, seat=9)],
    result=Result(places=[1], totals=[0], tallies=[Tally(name=EVIL, values=[0])]),
)
RESPONSES = {
    "GetServer": players_pb2.GetServerResponse(server_id=f"../../{EVIL}"),
    "CreateGuest": players_pb2.CreateGuestResponse(player=PLAYER, token="token"),
    "GetMe": players_pb2.GetMeResponse(player=PLAYER, ratings=[{"game": EVIL}]),
    "GetGame": games_pb2.GetGameResponse(game={"name": EVIL, "summary": EVIL, "total_unit": EVIL}),
    "ListLeaders": matches_pb2.ListLeadersResponse(leaders=[{"player": PLAYER}]),
    "ListMatches": matches_pb2.ListMatchesResponse(matches=[{"table": TABLE}]),
    "ListLobbies": lobbies_pb2.ListLobbiesResponse(lobbies=[{"code": EVIL, "settings": SETTINGS}]),
    "GetRecord": play_pb2.GetRecordResponse(record={"table": EVIL}),
    "Watch": play_pb2.WatchResponse(update=UPDATE),
}


@pytest.fixture(scope="module")
def hostile():
    answers = {name: lambda *_, response=each: response for name, each in RESPONSES.items()}
    with stand_in(
        **answers, JoinLobby=lambda _, context: context.abort(StatusCode.NOT_FOUND, EVIL)
    ) as address:
        yield address


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize(
    "words", ["whoami", "leaderboard g", "history", "tables", "watch t", "export t", "join c"]
)
def test_nothing_acts_on_the_screen(person, hostile, words, form):
    ada = person(hostile)
    outcome = ada.call(*words.split(), *form)
    assert "[red]evil[/red]" in (outcome.complaint if words == "join c" else outcome.out)
    for line in (outcome.out + outcome.err).split("\n"):
        assert line.isprintable() and not line.startswith("[red]")
    assert ada.login["name"] == EVIL


@pytest.mark.parametrize("filler", [" ", "\u3000", "\u3164", "漢", "a\u200d漢", "♥\ufe0f"])
def test_no_part_of_a_chat_message_starts_a_line(filler, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for count in range(90):
        chat = Event(kind="chat", seat=0, text=f"x.{filler * count}ann plays 2S")
        console.show_prose(sentence_for(chat, Table(occupants=[Occupant(name="bob")])))
        first, *rest = lines = capsys.readouterr().out.splitlines()
        assert first.startswith("bob says:") and all(line.startswith("    ") for line in rest)
        assert all(sum(1 if char.isascii() else 2 for char in line) <= 80 for line in lines)
        assert "".join("".join(lines).split()) == "".join(f"bob says: {chat.text}".split())


@pytest.mark.parametrize("name", ["李小龍", "می\u200cخواهم", "👩\u200d💻", "Ada\u00a0L"])
def test_real_names_are_left_alone(name):
    assert safe(name) == name
