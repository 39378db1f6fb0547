"""Each catalogue is whole, and a match that is read in Chinese has no English left in it."""

import json
import re
import subprocess
import sys
from random import Random
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from msgspec.structs import replace

from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.testing.moving import arbitrary_moves, attempt
from cardhall_text.languages import best_language
from cardhall_text.text import Text, field_names
from cardhall_wire.games import game_to_wire
from tests.support.playing import SHORT_MATCHES
from tests.support.plugins import SEVENS, with_sevens  # noqa: F401

ROOT = SEVENS.parents[1]
CATALOGUES = [
    *(("cardhall", path) for path in sorted(ROOT.glob("libs/text/*/locales/*.po"))),
    *(("sevens", path) for path in sorted(SEVENS.glob("*/locales/*.po"))),
]
CHINESE = best_language("zh-Hant")
NAMES = "甲乙丙丁戊己庚辛"

# In a process of its own, since other tests declare texts too.
LIST_THE_ENGLISH = """
import json
from scripts.update_catalogues import DECLARED, english, paragraphs
from cardhall_games.registry import find_game

cardhall = list(english())
sevens = [(None, each) for each in paragraphs(find_game("sevens").rules_page)]
sevens += [(key, text.template) for key, text in DECLARED.items() if key.startswith("sevens.")]
print(json.dumps({"cardhall": cardhall, "sevens": sevens}))
"""


@pytest.fixture(scope="module")
def english(with_sevens):  # noqa: F811
    """Sevens is installed, which must make no difference to Cardhall's own texts."""
    command = [sys.executable, "-c", LIST_THE_ENGLISH]
    listed = json.loads(subprocess.check_output(command, cwd=ROOT, env=with_sevens))
    return {owner: {tuple(each) for each in texts} for owner, texts in listed.items()}


def translations_in(path):
    with path.open("rb") as file:
        messages = [each for each in read_po(file) if each.id and not each.fuzzy]
    return {(each.context, each.id): each.string for each in messages}


def faults_in(translations, texts):
    faults = [f"{key or source}: not in the source" for key, source in translations.keys() - texts]
    for key, source in texts:
        if fault := fault_in(translations.get((key, source)), source):
            faults.append(f"{key or source}: {fault}")
    return faults


def fault_in(translation, source):
    if not translation:
        return "not translated"
    try:
        fields = [field for field in Formatter().parse(translation) if field[1] is not None]
    except ValueError:
        return "unmatched brace"
    if {name for _, name, _, _ in fields} != set(field_names(source)):
        return "wrong arguments"
    for count in (1, 2):  # each chooses a different wording
        if re.search("[{}]", Text.of(translation)(**dict.fromkeys(field_names(source), count))):
            return "shows a brace"
    if set(re.findall("`.+?`", source)) - set(re.findall("`.+?`", translation)):
        return "changes what is typed"
    return None


@pytest.mark.parametrize(
    ("owner", "path"), CATALOGUES, ids=[f"{owner}-{path.stem}" for owner, path in CATALOGUES]
)
def test_a_catalogue_has_every_text_with_the_same_arguments(english, owner, path):
    faults = faults_in(translations_in(path), english[owner])
    assert not faults, "run scripts/update_catalogues.py, then translate:\n" + "\n".join(faults)


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (None, "not translated"),
        ("", "not translated"),
        ("{player}出 {card}。", "wrong arguments"),
        ("{player}出牌。", "wrong arguments"),
        ("{player}出 {cards}{}。", "wrong arguments"),
        ("{player}出 {cards。", "unmatched brace"),
        ("{player:{name}|你}出 {cards}。", "shows a brace"),
    ],
)
def test_a_fault_in_a_catalogue_is_found(translation, fault):
    text = "plays", "{player:# plays|You play} {cards}."
    translations = {} if translation is None else {text: translation}
    assert faults_in(translations, {text}) == [f"plays: {fault}"]
    assert faults_in({text: "{player}出 {cards}。"}, {text}) == []


def test_a_translated_move_and_a_stale_text_are_found():
    translations = {(None, "Type `pass`."): "輸入 `過`。", ("gone", "Gone."): "沒了。"}
    assert faults_in(translations, {(None, "Type `pass`.")}) == [
        "gone: not in the source",
        "Type `pass`.: changes what is typed",
    ]


def texts_of_a_match(game, seats, options, seed):
    """Everything that the game says in a match, in which some moves are made at random."""
    rng = Random(seed)
    match = Match.start(game, seats, Chance(bytes([seed])), options)
    turn = 0
    while not match.is_over:
        seat, turn = match.asked[0], turn + 1
        if turn < 20 or turn % 7 == 0:
            yield from texts_of_a_turn(match, match.situation(seat, with_history=False), rng)
        moves = [game.suggested_move(match.state, seat)]
        match.play(
            seat, rng.choice(moves if rng.random() < 0.8 else [*game.moves(match.state, seat)])
        )
    for event in match.events:
        yield from (event.text, *(each.label for each in event.sets))
        if event.end_state:
            view = game.view(event.end_state)
            yield from texts_of_areas(view.middle, *view.seats)


def texts_of_a_turn(match, situation, rng):
    game, state, seat = match.game, match.state, situation.seat
    yield from texts_of_areas(situation.view.middle, *situation.view.seats, situation.private)
    yield from (order.label for order in game.hand_orders(state, seat))
    yield situation.prompt.text
    for choice in situation.prompt.choices:
        yield from (choice.label, *choice.group_labels)
    legal = rng.choices(situation.moves, k=3)
    halves = [
        replace(move, groups=tuple(group[:1] for group in move.groups[:1]), amount=0, target=0)
        for move in legal
    ]
    for move in legal + halves + arbitrary_moves(match, situation, rng):
        outcome = attempt(match, state, seat, move)
        if not isinstance(outcome, IllegalMove):
            yield game.describe(state, seat, move)
            continue
        yield outcome.message
        for choice in situation.prompt.choices:
            if choice.verb == move.verb:
                yield what_is_missing(game, state, seat, choice, move)


def what_is_missing(game, state, seat, choice, move):
    try:
        missing = game.missing(state, seat, choice, move)
    except IllegalMove as refusal:
        return refusal.message
    return missing.text if missing else ""


def texts_of_areas(*areas):
    for area in areas:
        yield from (area.status, *(each.label for each in (*area.zones, *area.counters)))


def english_in(game, words):
    """Ranks, the x of a sum and the games' names are no English, nor is a move to type."""
    verbs = "|".join(verb.name for verb in game.verbs)
    words = re.sub(f"「({verbs}|bet)[ -~]*」|Ramchi|EnD320", "", words)
    return set(re.findall("[A-Za-z]+", words)) - {*"AJQKx"}


TABLES = [
    ("big-two", 4, {"deals": 2, "must_open_with_lowest": True, "heavy_penalties": True}),
    ("khanhoo", 3, {"target": 5}),
    ("khanhoo", 4, {"target": 5}),
    ("ramchi", 3, {"deals": 6}),
    ("end320", 4, {"deals": 4, "end_hand": 3, "may_stand": True}),
    ("woodward", 3, {}),
]


@pytest.mark.parametrize(("game_id", "seats", "options"), TABLES)
def test_a_match_in_chinese_has_no_english(game_id, seats, options):
    game = find_game(game_id)
    texts = list(texts_of_a_match(game, seats, options, seed=1))
    said = {CHINESE.say(text, NAMES, reader) for text in texts for reader in (None, 0)}
    assert [words for words in said if english_in(game, words)] == []
    assert any(words.startswith("你") for words in said) and len(said) > 100
    assert all(english_in(game, text) for text in texts if len(text) > 30)


@pytest.mark.parametrize("game_id", SHORT_MATCHES)
def test_a_games_description_in_chinese_has_no_english(game_id):
    game = find_game(game_id)
    wire = game_to_wire(game, CHINESE)
    meanings = [each.meaning for each in (*wire.options, *wire.verbs)]
    typed = "|".join(wire.labels)  # a meaning may name an option or a modifier
    meanings = [re.sub(typed, "", each) for each in meanings]
    for words in (wire.name, wire.summary, *wire.labels.values(), *meanings):
        assert not english_in(game, words), words
