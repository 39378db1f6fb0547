import pickle

import pytest

from cardhall_text import languages
from cardhall_text.languages import ENGLISH, Language, best_language
from cardhall_text.phrases import phrase_of
from cardhall_text.text import CardList, Player, Text, declare

PLAYS = Text.of("{player:# plays|You play} {cards}: {count:# card|# cards}.", "test.plays")
SHARE = Text.of("{players:, | and } share {prize:capitalised}.", "test.share")
NAMES = ("Ann", "{0} #1 | {player}", "Cy")

POLISH = """
msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n<10 || n>20) ? 1 : 2);\\n"

msgctxt "test.plays"
msgid "{player:# plays|You play} {cards}: {count:# card|# cards}."
msgstr "{player:# gra|Grasz} {cards}: {count:# karta|# karty|# kart}."

msgctxt "card.hearts"
msgid "{rank}H"
msgstr "{rank}♥"

msgid "Pass."
msgstr "Pas."
"""


@pytest.fixture
def polish(tmp_path):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    language = Language("pl")
    language.load(tmp_path / "pl.po")
    return language


def plays(seat=0, count=2):
    return PLAYS(player=Player(seat), cards=CardList("10H JK"), count=count)


def test_a_text_is_its_english_with_seats_for_names():
    assert plays(count=1) == "{0} plays 10H JK: 1 card."
    assert pickle.loads(pickle.dumps(plays())).arguments["player"].seat == 0


def test_the_reader_is_you_and_others_are_named():
    assert ENGLISH.say(plays(), NAMES, reader=0) == "You play 10H JK: 2 cards."
    assert ENGLISH.say(plays(), NAMES, reader=2) == "Ann plays 10H JK: 2 cards."


def test_a_name_stays_text_whatever_it_holds():
    assert ENGLISH.say(plays(seat=1), NAMES) == "{0} #1 | {player} plays 10H JK: 2 cards."


@pytest.mark.parametrize(
    ("seats", "listed"), [((0,), "Ann"), ((0, 2), "Ann and you"), ((2, 0, 0), "You, Ann and Ann")]
)
def test_a_list_is_joined_as_the_template_says(seats, listed):
    text = SHARE(players=tuple(map(Player, seats)), prize=Text.of("the pot"))
    assert ENGLISH.say(text, NAMES, reader=2) == f"{listed} share The pot."


@pytest.mark.parametrize(("count", "words"), [(1, "1 karta"), (3, "3 karty"), (12, "12 kart")])
def test_a_catalogue_brings_its_own_plurals_and_cards(polish, count, words):
    assert polish.say(plays(count=count), NAMES, reader=0) == f"Grasz 10♥ JK: {words}."


def test_what_a_catalogue_lacks_stays_english(polish):
    assert polish.say_page("Pass.\n\nPlay.\n") == "Pas.\n\nPlay.\n"
    assert polish.say(SHARE(players=(Player(0),), prize="Pass."), NAMES) == "Ann share Pass.."
    assert polish.say(Text.of("{count:# chip|# chips|wrong}")(count=5)) == "5 chips"


@pytest.mark.parametrize("arguments", [{}, {"player": Player(0), "cards": "", "cuont": 1}])
def test_a_missing_or_misspelt_argument_is_an_error(arguments):
    with pytest.raises(TypeError, match="was given the arguments"):
        PLAYS(**arguments)


def test_a_key_names_one_text():
    with pytest.raises(ValueError, match="two different texts"):
        declare("you", "thou")


def test_a_phrase_has_the_key_and_typed_arguments():
    phrase = phrase_of(plays())
    assert phrase.key == "test.plays"
    assert [(each.name, getattr(each, each.WhichOneof("value"))) for each in phrase.arguments] == [
        ("cards", "10H JK"),
        ("count", 2),
        ("player", 0),
    ]
    assert phrase_of("plain words") is None


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("", "en"),
        ("zh-HK", "zh-Hant"),
        ("ZH_tw", "zh-Hant"),
        ("fr-CH, fr;q=0.9, zh-Hant;q=0.8, en;q=0.7, *;q=0.5", "zh-Hant"),
        ("zh;q=0.5, en-GB", "en"),
        ("zh;q=0", "en"),
        ("zh;q=high, ../../etc, \x00", "en"),
        ("x" * 100_000, "en"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_language_follows_accept_language(header, tag):
    assert best_language(header).tag == tag
    assert tag in languages.language_tags()
