"""Games, their options, and the results of their matches."""

from msgspec.structs import asdict

from cardhall.v1 import games_pb2, table_pb2
from cardhall_games.moves import Verb
from cardhall_games.options import Flag, Number, OneOf, Option, Options, option_text
from cardhall_games.registry import AnyGame
from cardhall_games.standings import Standings


def game_to_wire(game: AnyGame) -> games_pb2.Game:
    return games_pb2.Game(
        id=game.id,
        name=game.name,
        summary=game.summary,
        min_players=game.seats[0],
        max_players=game.seats[-1],
        default_players=game.default_seats,
        options=map(_option_to_wire, game.options),
        verbs=map(_verb_to_wire, game.verbs),
        total_unit=game.total_unit,
        lowest_wins=game.lowest_wins,
        rules_version=game.rules_version,
    )


def _verb_to_wire(verb: Verb) -> games_pb2.Verb:
    return games_pb2.Verb(**asdict(verb))


def _option_to_wire(option: Option) -> games_pb2.Option:
    default = "" if option.default is None else option_text(option.default)
    message = games_pb2.Option(name=option.name, meaning=option.meaning, default_value=default)
    match option:
        case Flag():
            message.kind = games_pb2.OPTION_KIND_FLAG
        case Number():
            message.kind = games_pb2.OPTION_KIND_NUMBER
            message.min, message.max = option.least, option.most
        case OneOf():
            message.kind = games_pb2.OPTION_KIND_CHOICE
            message.choices.extend(option.choices)
    return message


def options_to_wire(options: Options) -> dict[str, str]:
    return {name: option_text(value) for name, value in options.items()}


def result_to_wire(standings: Standings) -> table_pb2.Result:
    tallies = [table_pb2.Tally(name=name, values=each) for name, each in standings.extras.items()]
    return table_pb2.Result(places=standings.places, totals=standings.totals, tallies=tallies)
