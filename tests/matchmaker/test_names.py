import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall_matchmaker.lobbies.codes import code_from, read_code
from cardhall_matchmaker.players.names import checked_name, folded, guest_name, skeletons_of
from cardhall_runtime.errors import Refusal
from cardhall_runtime.text import first_acting_character


@pytest.mark.parametrize(
    "name",
    ["Ann", "陳大文", "Nguyễn Thị", "محمد", "می\u200cخواهم", "क्षत्रिय", "🃏", "[red]x", "{s1}:a"],
)
def test_a_name_may_be_in_any_script(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "aNN"),
        ("Zoë", "Zoe\u0308"),
        ("Straße", "STRASSE"),
        ("Ａｎｎ", "ann"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("𝐀nn", "ann"),
        ("ann lee", " ann \u00a0 lee "),
        ("ann", "a\u200dnn"),
        ("ann", "ann\u3164"),
        ("♥", "♥\ufe0f"),
    ],
)
def test_spellings_of_one_name_are_the_same(one, other):
    assert folded(checked_name(one)) == folded(checked_name(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "AIice"),
        ("ALICE", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "\u0410lice"),
        ("Alice", "Ali\u03f2e"),
        ("Alice", "Ali\u0307ce"),
        ("BOB", "B0B"),
        ("mary", "rnary"),
        ("Zoë", "Zo\u0451"),
        ("Zoë", "Zoë\u0308"),
        ("一郎", "\u30fc郎"),
        ("كريم", "\u06a9ر\u06ccم"),
        ("ann lee", "ann\u2800lee"),
        ("ann", "ann bot"),
        ("ann", "ann 10s"),
        *(("ann", f"ann{blank}") for blank in "\U00016fe4\U0001d159\ufffc\u303f\u2d7f\u0e3a"),
    ],
)
def test_names_that_look_alike_share_a_skeleton(one, other):
    assert skeletons_of(checked_name(one)) & skeletons_of(checked_name(other))


def test_names_that_look_different_are_different():
    names = (
        "Zoë Zoe Ali All Lila Lia Nguyễn Nguyên Иван Инна Нина Nina 陳大文 陳太文 محمد محمود "
        "राम रमा रीमा นิด นัด はな ばな 민준 민주 Botond Talbot Freeman Youssef Seaton ann ann-bot"
    )
    seen = set()
    for name in [*names.split(), "Ann (work)", "King, Jr.", "Bot Lover"]:
        skeletons = skeletons_of(checked_name(name))
        assert not skeletons & seen, name
        seen |= skeletons


@pytest.mark.parametrize(
    "name",
    [
        *("Bot 1 (easy)", "Bot 1", "bot 7 hard", "B0t I", "Ｂot２", "a bot (custom)", "Seat 2"),
        *("free", "FREE", "fr\u0435e", "free\U0001d159", "(free)", "You", "Someone", "host"),
        *("ann (you)", "ann ❨bot❩", "ann (medium)", "ann (x, a bot is playing)", "ann (guest)"),
        *("▶ ann", "> ann", "ann, 2 free", "ann says: hello"),
    ],
)
def test_a_name_cannot_imitate_what_a_seat_shows(name):
    with pytest.raises(Refusal, match="looks like a label"):
        checked_name(name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "at least one letter"),
        ("\u3164\u200d", "at least one letter"),
        ("\U0001d159\ufffc", "at least one letter"),
        ("...", "at least one letter"),
        ("\x1b[2Jann", "U+001B"),
        ("ann\u202eeel", "U+202E"),
        ("ann\nlee", "U+000A"),
        ("\x9b31m", "U+009B"),
        ("a\U000e0080", "U+E0080"),
        ("a" * 33, "within 32"),
        ("z" + "\u0353" * 5, "accents"),
        ("\u0301a", "accents"),
    ],
)
def test_a_name_that_is_not_plain_text_is_refused(name, cause):
    with pytest.raises(Refusal) as caught:
        checked_name(name)
    assert caught.value.reason == "BAD_NAME"
    assert cause in caught.value.message


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(max_size=8))
def test_whatever_is_accepted_is_plain_and_stable(text):
    try:
        name = checked_name(text)
    except Refusal as refusal:
        assert not first_acting_character(refusal.message)
    else:
        assert not first_acting_character(name)
        assert checked_name(name) == name
        assert folded(text) == folded(name)


def test_a_guests_name_is_one_that_could_be_chosen():
    name = guest_name()
    assert checked_name(name) == name


def test_a_code_survives_being_typed_in_any_way():
    for number in range(0, 2**24, 99_991):
        code = code_from(number.to_bytes(4) * 2)
        assert read_code(f" {code[:3].lower()}-{' '.join(code[3:])}\r\n") == code
    assert read_code("ｋｘ４") == "KX4"


def test_a_code_survives_being_misheard():
    assert read_code("NSAUZ7") == "MFKQC7"
