"""The ways in which the rules say no. Each has a stable reason and a sentence for the player."""

from enum import StrEnum


class CommonReason(StrEnum):
    """Why a move is refused, in any game. A game adds reasons of its own."""

    MATCH_OVER = "MATCH_OVER"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    WRONG_VERB = "WRONG_VERB"
    MALFORMED_MOVE = "MALFORMED_MOVE"
    CARD_NOT_HELD = "CARD_NOT_HELD"


class RulesError(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = str(reason)
        self.message = message

    def __str__(self) -> str:
        return self.message


class IllegalMove(RulesError):
    """A move that was understood, and that the rules refuse."""


class Unreadable(RulesError):
    """Text that is no card or move."""


class BadSetup(RulesError):
    """A game, option, player count or made-up deal that can't be played."""
