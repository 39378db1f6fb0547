"""Plays matches by the real rules and shuffle, to test the browser's check of the shuffle.

Its argument is a JSON object of matches by name, each with `game`, `seats` and `options`. For each
it prints, in protobuf's JSON form, the record and the updates that each seat would be sent.
"""

import hashlib
import json
import sys
from collections.abc import Sequence
from typing import Any

from google.protobuf.json_format import MessageToDict

from cardhall.v1.cards_pb2 import View
from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING, Table, Update
from cardhall_games.events import DEAL_STARTED, RESHUFFLED, Event
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.seeding import commit_to, mix_seed
from cardhall_wire.events import event_to_wire
from cardhall_wire.games import options_to_wire
from cardhall_wire.presentation import Presentation
from cardhall_wire.records import RECORD_FORMAT, RecordingChance
from cardhall_wire.views import view_bytes

EXTRAS = Presentation(details=True, movements=True)


def play(name: str, game: str, seats: int, options: dict[str, str]) -> dict[str, Any]:
    rules = find_game(game)
    secret = hashlib.sha256(name.encode()).digest()
    randomness = [f"from-seat-{seat}" for seat in range(seats)]
    chance = RecordingChance(mix_seed(secret, table_id=name, randomness=randomness))
    match = Match.start(rules, seats, chance, options)

    table = Table(id=name, rules_version=rules.rules_version, status=TABLE_STATUS_WAITING)
    table.settings.game = rules.id
    table.settings.options.update(options_to_wire(match.options))
    for seat in range(seats):
        table.occupants.add(name=f"Seat {seat}")
    table.commitment = commit_to(
        secret,
        table_id=name,
        game=rules.id,
        rules_version=rules.rules_version,
        seats=seats,
        options=match.options,
    )
    updates = [[Update(table=table, seat=seat)] for seat in range(seats)]
    table.status = TABLE_STATUS_PLAYING

    def tell(events: Sequence[Event]) -> None:
        if not any(event.kind in (DEAL_STARTED, RESHUFFLED) for event in events):
            return
        view = View.FromString(view_bytes(rules.view(match.state), EXTRAS, rules.id))
        names = [each.name for each in table.occupants]
        for seat, told in enumerate(updates):
            seen = [event_to_wire(e, names, EXTRAS, seat) for e in events if e.is_seen_by(seat)]
            told.append(Update(table=table, seat=seat, view=view, events=seen))

    tell(match.events)
    while not match.is_over:
        seat = match.asked[0]
        tell(match.play(seat, rules.suggested_move(match.state, seat)).events)

    record = Record(
        format=RECORD_FORMAT,
        table=name,
        game=rules.id,
        rules_version=rules.rules_version,
        options=table.settings.options,
        occupants=table.occupants,
        commitment=table.commitment,
        secret=secret.hex(),
        randomness=randomness,
        shuffles=chance.shuffles,
    )
    return {
        "record": MessageToDict(record),
        "updates": [[MessageToDict(update) for update in told] for told in updates],
    }


if __name__ == "__main__":
    wanted = json.loads(sys.argv[1])
    json.dump({name: play(name, **setup) for name, setup in wanted.items()}, sys.stdout)
