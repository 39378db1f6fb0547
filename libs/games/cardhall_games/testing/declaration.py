"""Properties of what a game declares, and of what it answers without a match."""

import re
from contextlib import suppress
from random import Random

from cardhall_games.cards import spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from cardhall_games.match import Match
from cardhall_games.notation import read_move
from cardhall_games.options import OneOf, option_text
from cardhall_games.registry import AnyGame
from cardhall_games.testing.faults import Fault, require
from cardhall_games.testing.scripts import deal

_CLIENTS_KEYS = frozenset("qhonmryz")
_HANDS_JUDGED = 40


def check_declaration(game: AnyGame, *, seed: int = 0) -> None:
    require(re.fullmatch(r"[a-z][a-z0-9-]*", game.id), "an id is lower-case letters, digits and -")
    require(game.default_seats in game.seats, "the default player count is allowed")
    require(game.name and game.summary and game.rules_page, "a game has a name, summary and rules")
    for option in game.options:
        require(option.name in game.rules_page, "the rules page names every option", option.name)
    for reason in game.glossary.reasons:
        require(re.fullmatch(r"[A-Z][A-Z0-9_]*", reason), "reasons are in UPPER_SNAKE", reason)
    _check_presets(game)
    _check_verbs(game)
    _check_judging(game, Random(seed))
    _check_made_up_deals(game, Chance(str(seed).encode()))


def _check_presets(game: AnyGame) -> None:
    by_name = {option.name: option for option in game.options}
    for option in game.options:
        for choice, preset in option.presets.items() if isinstance(option, OneOf) else ():
            require(option.read(choice), "a preset is for one of its option's choices", choice)
            for name, value in preset.items():
                is_allowed = name in by_name and by_name[name].read(option_text(value)) == value
                require(is_allowed, "a preset gives options values that they allow", choice, name)


def _check_verbs(game: AnyGame) -> None:
    keys = [verb.key for verb in game.verbs]
    words = [word for verb in game.verbs for word in (verb.name, *verb.aliases)]
    require(all(re.fullmatch("[a-z]", key) for key in keys), "a key is one letter", keys)
    require(len(set(keys)) == len(keys), "verbs have distinct keys", keys)
    require(_CLIENTS_KEYS.isdisjoint(keys), "no verb has a key that clients reserve", keys)
    require(len(set(words)) == len(words), "verbs have distinct names and aliases", words)
    require(sum(verb.implied for verb in game.verbs) <= 1, "at most one verb is implied")
    for verb in game.verbs:
        example = read_move(game, verb.example)
        require(example.verb == verb.name, "a verb's example uses that verb", verb.example)
        verb.check_shape(example)


def _check_judging(game: AnyGame, rng: Random) -> None:
    """Any cards of the pack get a verdict or a BadSetup, whatever their order."""
    options = game.settle_options(game.default_seats, {})
    pack = game.pack(options)
    for size in (0, len(pack), *(rng.randint(1, min(len(pack), 18)) for _ in range(_HANDS_JUDGED))):
        hand = tuple(rng.sample(pack, size))
        with suppress(BadSetup):
            verdict = game.judge(Question(cards=hand, options=options))
            reverse = game.judge(Question(cards=hand[::-1], options=options))
            require(verdict.text, "a verdict has a sentence", spell(hand))
            require(verdict.facts == reverse.facts, "a verdict ignores card order", spell(hand))


def _check_made_up_deals(game: AnyGame, chance: Chance) -> None:
    real = Match.start(game, game.default_seats, chance)
    dealer = game.view(real.state).dealer
    hands = [real.hand(seat) for seat in range(real.seats)]
    made_up = deal(game, *map(spell, hands), dealer=dealer)
    require(
        [made_up.hand(seat) for seat in range(real.seats)] == hands,
        "a made-up deal gives the hands named",
    )
    require(
        sorted(game.all_cards(made_up.state)) == sorted(game.pack(real.options)),
        "a made-up deal holds the whole pack",
    )
    with suppress(BadSetup):
        deal(game, spell(hands[0][1:]), *map(spell, hands[1:]), dealer=dealer)
        raise Fault("broken: a made-up deal with a card too few is refused")
