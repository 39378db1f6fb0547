"""The example game, as it might be after a release that adds two options."""

from cardhall_sevens.game import Sevens

from cardhall_games.options import Flag, OneOf


class NewerSevens(Sevens):
    options = (
        *Sevens.options,
        OneOf("style", "A set of house rules.", "usual", ("usual", "club"), added_later=True),
        Flag("always_pips", "Score pips; on in the club style.", None, added_later=True),
    )

    def fit_options(self, seats, options):
        return {"always_pips": options["style"] == "club"} | options

    def start(self, seats, options, chance):
        return super().start(seats, {"pips": options["pips"] or options["always_pips"]}, chance)


GAME = NewerSevens()
