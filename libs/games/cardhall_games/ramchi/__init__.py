"""Ramchi: split 17 cards into three-card combinations that beat the other players'."""

from cardhall_games.ramchi.game import Ramchi

GAME = Ramchi()
