"""Woodward Special: a contract rummy of five rounds, played for small change."""

from cardhall_games.woodward.game import Woodward

GAME = Woodward()
