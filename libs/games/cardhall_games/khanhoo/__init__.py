"""Khanhoo: arrange fifteen cards into melds."""

from cardhall_games.khanhoo.game import Khanhoo

GAME = Khanhoo()

__all__ = ["GAME"]
