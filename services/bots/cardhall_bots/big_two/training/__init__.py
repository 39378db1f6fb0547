"""Big Two's self-play. Only this package needs numba."""

from cardhall_bots.big_two.training.recipe import RECIPE

__all__ = ["RECIPE"]
