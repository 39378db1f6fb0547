"""An option added after a game's first release is listed only where it makes a difference."""

import pytest

from cardhall_games.big_two.game import BigTwo
from cardhall_games.errors import BadSetup
from cardhall_games.options import Flag, Number, OneOf


class GameWithAddedOptions(BigTwo):
    options = (
        Number("packs", "", 1, 1, 2),
        Flag("bombs", "By default, only in the northern style.", None, added_later=True),
        OneOf("style", "", "usual", ("usual", "northern"), added_later=True),
        Number("jokers", "By default, one for each seat beyond four.", None, 0, 4, True),
        Flag("quick", "It can't be off with two packs.", added_later=True),
    )

    def fit_options(self, seats, options):
        if options["packs"] == 2 and not options["quick"]:
            raise BadSetup("BAD_OPTION_VALUE", "two packs need quick")
        return {"bombs": options["style"] == "northern", "jokers": max(0, seats - 4)} | options


@pytest.mark.parametrize(
    ("seats", "given", "added"),
    [
        (4, {}, {}),
        (4, {"style": "usual", "bombs": "no", "jokers": "0"}, {}),
        (4, {"bombs": "yes"}, {"bombs": True}),
        (4, {"style": "northern", "bombs": "yes"}, {"style": "northern"}),
        (4, {"style": "northern", "bombs": "no"}, {"style": "northern", "bombs": False}),
        (6, {"jokers": 2}, {}),
        (6, {"jokers": 0}, {"jokers": 0}),
        (4, {"packs": 2, "quick": True}, {"packs": 2, "quick": True}),
    ],
)
def test_an_added_option_is_left_out_while_it_has_its_default(seats, given, added):
    game = GameWithAddedOptions()
    options = game.settle_options(seats, given)
    recorded = game.recorded_options(seats, options)
    assert recorded == {"packs": 1} | added
    assert game.settle_options(seats, recorded) == options
