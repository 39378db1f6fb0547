from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall_games.cards import Card, cards
from cardhall_games.errors import BadSetup, Unreadable
from cardhall_games.moves import Move
from cardhall_games.notation import LONGEST_TEXT, read_cards, read_move, read_settings
from cardhall_games.registry import find_game, game_ids

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize(
    "text",
    [
        *["10H", "10h", "TH", "th", "10♥", "10♡", "10♥️", "H10", "hT", "♥10", "10 ♥", "🂺"],
        *["ten of hearts", "Ten Of Hearts", "10 of hearts", "ten-of-hearts", "the ten of hearts"],
        *["１０Ｈ", " 10H \r", "\ufeff10H", "10H,", "10\u00a0H", '"10H"'],
    ],
)
def test_a_card_is_read_however_it_is_written(text):
    assert read_cards(text) == cards("10H")


@pytest.mark.parametrize(
    "text",
    [
        *["3D JK 10S", "3d,jk,10s", "3D; joker; TS", "3D-JK-10S", "3djk10s", "d3jks10"],
        *[
            "3♦️🃏10♠️",
            "three of diamonds, joker and ten of spades",
            "３Ｄ，ＪＫ，１０Ｓ",
            "3D–JK–TS",
            "three of diamondsjokerten of spades",
            "ThreeOfDiamonds JK tenofspades",
        ],
    ],
)
def test_cards_are_parted_by_anything_or_nothing(text):
    assert read_cards(text) == cards("3D JK 10S")


def test_every_pair_of_cards_is_read_when_run_together():
    for first in Card:
        for second in Card:
            assert read_cards(f"{first}{second}".lower()) == (first, second)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("3D 1H", "'1H' is not a card (did you mean AH or 10H?)"),
        ("3X", "'3X' is not a card (did you mean 3D, 3C, 3H or 3S?)"),
        ("K", "(did you mean KD, KC, KH or KS?)"),
        ("ten of harts", "'harts' is not a card (did you mean hearts?)"),
        ("qeen of clubs", "'qeen' is not a card (did you mean queen?)"),
        ("11S", "(did you mean JS?)"),
        ("3D \x1b\x07", r"'\x1b\x07' is not a card"),
        ("3D " * LONGEST_TEXT, "is too long"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_card_is_quoted_with_its_nearest_meaning(text, said):
    with pytest.raises(Unreadable) as caught:
        read_cards(text)
    assert caught.value.reason == "UNREADABLE_CARD"
    assert said in caught.value.message


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("big-two", "3d3h", "play 3D 3H"),
        ("big-two", "H10", "play 10H"),
        ("big-two", "play3d", "play 3D"),
        ("big-two", "\ufeff PASS\r\n", "pass"),
        ("big-two", "ｐｌａｙ　３Ｄ", "play 3D"),
        ("khanhoo", "Bump 2h,2d", "bump 2H 2D"),
        ("khanhoo", "out joker", "out JK"),
        ("ramchi", "arrange asahad/2c3c5c/ STOP", "arrange AS AH AD / 2C 3C 5C stop"),
        ("end320", "five 5S", "five 5S"),
        ("end320", "five five of spades", "five 5S"),
        ("end320", "five 5 of spades", "five 5S"),
        ("end320", "discard five of spades, 4h", "discard 5S 4H"),
        ("end320", "all in", "allin"),
        ("end320", "All-In!", "allin"),
        ("end320", "raise to 20", "raise 20"),
        ("end320", "raise ２０ chips", "raise 20"),
        ("end320", "raise 1,000", "raise 1000"),
        ("woodward", "add 8C to 2 low", "add 8C to 2 low"),
        ("woodward", "add eight of clubs on meld 2", "add 8C to 2"),
        ("woodward", "add 2c HIGH to #1", "add 2C to 1 high"),
        ("woodward", "lay 5h-5s-5d | 9c 10c 2h qc", "lay 5H 5S 5D / 9C 10C 2H QC"),
    ],
)
def test_a_move_is_read_as_people_type_it(game, typed, meant):
    assert str(read_move(find_game(game), typed)) == meant


def test_a_bet_is_a_raise():
    game = find_game("end320")
    assert read_move(game, "bet 20") == read_move(game, "raise 20")


@pytest.mark.parametrize(
    ("game", "typed", "said"),
    [
        ("big-two", "", "the move is empty: the moves are"),
        ("big-two", "Pas", "'Pas' is not a move (did you mean pass?)"),
        ("big-two", "3X", "'3X' is not a card"),
        ("khanhoo", "dicsard 5H", "(did you mean discard?)"),
        ("end320", "raise -20", "'-20' doesn't fit with raise"),
        ("end320", "raise 2.5", "'2.5' doesn't fit with raise"),
        ("end320", "raise 10 20", "'10' doesn't fit with raise"),
        ("end320", "raise 99999999999", "doesn't fit with raise"),
        ("end320", "call 10", "'10' doesn't fit with call"),
        ("woodward", "add 8C to 2 hihg", "(did you mean high?)"),
        ("woodward", "add 8C to it", "'it' doesn't fit with add"),
    ],
)
def test_a_bad_move_is_quoted_with_its_nearest_meaning(game, typed, said):
    with pytest.raises(Unreadable) as caught:
        read_move(find_game(game), typed)
    assert said in caught.value.message


@SEEDED
@given(st.data())
def test_any_well_formed_move_reads_back_the_same(data):
    game = find_game(data.draw(st.sampled_from(game_ids())))
    verb = data.draw(st.sampled_from(game.verbs))
    group = st.lists(st.sampled_from(Card), min_size=1, max_size=6).map(tuple)
    groups = st.lists(group, min_size=min(1, verb.max_groups), max_size=verb.max_groups)
    move = Move(
        verb.name,
        tuple(data.draw(groups)),
        amount=data.draw(st.integers(1, 10**9 - 1)) * verb.takes_amount,
        target=data.draw(st.integers(1, 99)) * verb.takes_target,
        modifier=data.draw(st.sampled_from(("", *verb.modifiers))),
    )
    assert read_move(game, str(move)) == move
    assert read_move(game, f" {move}".swapcase()) == move


FRAGMENTS = "play add raise five arrange all in to of low stop 5 10 S h JK ♥ / - , ² ٣ \x1b \ud800"


@SEEDED
@given(st.lists(st.sampled_from([*FRAGMENTS.split(), *" " * 12]) | st.text(max_size=3)))
def test_any_text_is_a_move_or_gets_a_printable_error(parts):
    for game_id in game_ids():
        try:
            move = read_move(find_game(game_id), "".join(parts))
        except Unreadable as error:
            assert error.reason in ("UNREADABLE_CARD", "UNREADABLE_MOVE")
            assert error.message.isprintable()
        else:
            assert read_move(find_game(game_id), move.verb).verb == move.verb
    with suppress(Unreadable):
        assert all(isinstance(card, Card) for card in read_cards("".join(parts)))


def test_a_setting_needs_a_value():
    assert read_settings(["deals=3", "a=b=c"]) == {"deals": "3", "a": "b=c"}
    with pytest.raises(BadSetup, match="write 'deals' as OPTION=VALUE"):
        read_settings(["deals"])
