from cardhall_sevens.game import GAME

from cardhall_games.testing import check_game, deal, play, refusal

ONE_SUIT_EACH = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "DCHS"]


def test_sevens_has_every_shared_property():
    check_game(GAME)


def test_a_row_grows_outwards_from_its_seven():
    match = deal(GAME, *ONE_SUIT_EACH, dealer=3)
    assert refusal(match, "0 8D").reason == "DOES_NOT_FIT"
    assert refusal(match, "0 pass").reason == "MUST_PLAY"
    play(match, "0 7D", "1 7C", "2 7H", "3 7S", "0 8D")
    assert match.asked == [1]
