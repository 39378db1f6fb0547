"""Uses a server through the SDK. Each command prints JSON.

fill ADDRESS TABLES    makes a player with a rating, a lobby and an unfinished match of each game
read ADDRESS SAVED     prints all that this player can look up; SAVED is what `fill` printed
"""

import json
import sys
import time

from google.protobuf.json_format import MessageToDict

import cardhall

NAME, PASSWORD = "Grace", "correct horse battery"


def fill(client, tables):
    client.log_in_as_guest()
    client.update_me(name=NAME, password=PASSWORD)
    with client.sit(client.queue("big-two", bots_after_seconds=0, no_pauses=True)) as seat:
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)
    while not (client.me().ratings and list(client.history())):
        time.sleep(0.05)
    return {
        "token": client.token,
        "lobby": client.create_lobby("big-two", players=3, bot_pause_ms=0, listed=True).code,
        "unfinished": {game: begin_match(client, game, tables[game]) for game in tables},
    }


def begin_match(client, game, settings):
    """Leaves it waiting for this player's second move. A match that ends sooner is replaced."""
    while True:
        table = client.play_bots(game, level="easy", bot_pause_ms=0, **settings)
        with client.sit(table) as seat:
            for number, prompt in enumerate(seat.prompts()):
                if number == 1:
                    client.chat(table.table_id, "good luck")
                    return table.table_id
                seat.move(prompt.suggestion)


def read(client, saved):
    player = client.with_token(saved["token"])
    history = list(player.history())
    tables = saved["unfinished"].values()
    answers = {
        "login": [client.log_in(NAME, PASSWORD)],
        "me": [player.me()],
        "history": history,
        "records": [player.record(match.table.id) for match in history],
        "leaderboard": player.leaderboard("big-two"),
        "lobbies": player.public_lobbies(),
        "unfinished": player.unfinished_matches(),
        "views": [player.view(table, legal_moves=True) for table in tables],
        "events": [event for table in tables for event in player.events(table)],
    }
    for view in answers["views"]:
        # It is worded afresh, so may have been corrected. test_games.py compares the wording.
        view.prompt.ClearField("text")
    return {name: [MessageToDict(each) for each in answers[name]] for name in answers}


command, address, given = sys.argv[1:]
with cardhall.Client(address) as client:
    print(json.dumps({"fill": fill, "read": read}[command](client, json.loads(given))))
