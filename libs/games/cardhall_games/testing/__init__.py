"""For a game's own tests: made-up deals, and the properties that every game must have."""

from cardhall_games.testing.declaration import check_declaration
from cardhall_games.testing.faults import Fault
from cardhall_games.testing.scripts import deal, play, refusal
from cardhall_games.testing.suite import PLAYERS, check_game, check_table
from cardhall_games.testing.tables import Table, tables_of

__all__ = [
    "PLAYERS",
    "Fault",
    "Table",
    "check_declaration",
    "check_game",
    "check_table",
    "deal",
    "play",
    "refusal",
    "tables_of",
]
