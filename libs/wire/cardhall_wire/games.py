"""Games, their options, and the results of their matches."""

from msgspec.structs import asdict, replace

from cardhall.v1 import games_pb2, table_pb2
from cardhall_games.moves import Verb
from cardhall_games.options import Flag, Number, OneOf, Option, Options, option_text
from cardhall_games.registry import AnyGame
from cardhall_games.standings import Standings
from cardhall_games.texts import UNITS
from cardhall_text.languages import ENGLISH, Language


def game_to_wire(game: AnyGame, language: Language = ENGLISH) -> games_pb2.Game:
    say = language.say
    return games_pb2.Game(
        id=game.id,
        name=say(game.name),
        summary=say(game.summary),
        min_players=game.seats[0],
        max_players=game.seats[-1],
        default_players=game.default_seats,
        options=[_option_to_wire(option, game, language) for option in game.options],
        verbs=[_verb_to_wire(verb, language) for verb in game.verbs],
        total_unit=game.total_unit,
        lowest_wins=game.lowest_wins,
        rules_version=game.rules_version,
        labels={name: say(label) for name, label in _labels(game).items()},
        reports_movements=game.reports_movements,
    )


def _labels(game: AnyGame) -> dict[str, str]:
    """A name for which the game has no label is its own."""
    names = [game.total_unit, *(modifier for verb in game.verbs for modifier in verb.modifiers)]
    for option in game.options:
        names += [option.name, *(option.choices if isinstance(option, OneOf) else ())]
    return {name: UNITS.get(name, name.replace("_", " ")) for name in names} | dict(game.labels)


def _verb_to_wire(verb: Verb, language: Language) -> games_pb2.Verb:
    return games_pb2.Verb(**asdict(replace(verb, meaning=language.say(verb.meaning))))


def _default_of(option: Option) -> str:
    return "" if option.default is None else option_text(option.default)


def _option_to_wire(option: Option, game: AnyGame, language: Language) -> games_pb2.Option:
    meaning = language.say(option.meaning)
    message = games_pb2.Option(name=option.name, meaning=meaning, default_value=_default_of(option))
    match option:
        case Flag():
            message.kind = games_pb2.OPTION_KIND_FLAG
        case Number():
            message.kind = games_pb2.OPTION_KIND_NUMBER
            message.min, message.max = option.least, option.most
        case OneOf():
            message.kind = games_pb2.OPTION_KIND_CHOICE
            message.choices.extend(option.choices)
            names = {name for preset in option.presets.values() for name in preset}
            defaults = {each.name: _default_of(each) for each in game.options if each.name in names}
            for choice in option.choices if names else ():
                preset = options_to_wire(option.presets.get(choice, {}))
                message.presets[choice].options.update(defaults | preset)
    return message


def options_to_wire(options: Options) -> dict[str, str]:
    return {name: option_text(value) for name, value in options.items()}


def result_to_wire(standings: Standings) -> table_pb2.Result:
    tallies = [table_pb2.Tally(name=name, values=each) for name, each in standings.extras.items()]
    return table_pb2.Result(places=standings.places, totals=standings.totals, tallies=tallies)
