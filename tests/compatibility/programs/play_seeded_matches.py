"""Plays seeded matches of the game named, and prints all that each shows: a match a line."""

import json
import sys
from random import Random

from msgspec import Struct

from cardhall_games.cards import Card
from cardhall_games.chance import Chance
from cardhall_games.events import Event
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.testing import tables_of

MOVES_UNDER_HOUSE_RULES = 80


def as_json(value, names):
    if isinstance(value, Struct):
        fields = {name: as_json(getattr(value, name), names) for name in value.__struct_fields__}
        return fields | {"text": value.sentence(names)} if isinstance(value, Event) else fields
    if isinstance(value, dict):
        return {key: as_json(each, names) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(each, names) for each in value]
    return str(value) if isinstance(value, Card) else value


def play(game, table, seed, most_moves):
    match = Match.start(game, table.seats, Chance(seed.encode()), table.given)
    names = [f"P{seat}" for seat in range(table.seats)]
    rng, steps, events = Random(seed), [], match.events
    while True:
        state = match.state
        shown = {
            "events": events,
            "view": game.view(state),
            "private_views": [game.private_view(state, seat) for seat in range(table.seats)],
            "asked": match.asked,
            "prompts": [game.prompt(state, seat) for seat in match.asked],
            "timeout_moves": [str(game.timeout_move(state, seat)) for seat in match.asked],
            "standings": match.standings,
        }
        steps.append({"shown": as_json(shown, names)})
        if match.is_over or len(steps) > most_moves:
            return {"seed": seed, "names": names, "options": table.given, "steps": steps}
        # Random moves reach the rare sentences, and suggested ones bring the match to an end.
        seat = rng.choice(match.asked)
        move = game.suggested_move(state, seat)
        if rng.random() < 0.3:
            move = rng.choice(list(game.moves(state, seat)))
        steps[-1] |= {"seat": seat, "move": str(move), "preview": game.describe(state, seat, move)}
        events = match.play(seat, move).events


game = find_game(sys.argv[1])
for table in tables_of(game):
    is_usual = table.seats == game.default_seats and not table.given
    most_moves = sys.maxsize if is_usual else MOVES_UNDER_HOUSE_RULES
    print(json.dumps(play(game, table, f"{game.id} {table}", most_moves)))
