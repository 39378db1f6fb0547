"""Cards and moves as people type them."""

from cardhall_games.notation.card_text import read_cards
from cardhall_games.notation.move_text import read_move
from cardhall_games.notation.settings_text import read_settings
from cardhall_games.notation.words import LONGEST_TEXT, quote

__all__ = ["LONGEST_TEXT", "quote", "read_cards", "read_move", "read_settings"]
