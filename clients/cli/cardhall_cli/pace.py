"""Steps that leave the player no choice are answered for them."""

import random

from cardhall.v1.cards_pb2 import Move, Prompt
from cardhall.v1.table_pb2 import Update

_SEALED_PAUSE_SECONDS = (0.8, 3.0)


def is_away(update: Update) -> bool:
    """Whether a bot holds the viewer's seat."""
    return update.HasField("seat") and update.table.occupants[update.seat].away


def forced_move(update: Update, prompt: Prompt) -> Move | None:
    """The answer, if the player can only decline. None while away: it would take the seat back."""
    if len(prompt.choices) == 1 and prompt.choices[0].declines and not is_away(update):
        return Move(verb=prompt.choices[0].verb)
    return None


def pause_before_forced_move(update: Update, prompt: Prompt) -> float:
    """In seconds. An instant answer to a sealed step would tell others that there was no choice."""
    people = sum(bool(occupant.player_id) for occupant in update.table.occupants)
    if not prompt.sealed or people < 2:
        return 0
    pause = random.SystemRandom().uniform(*_SEALED_PAUSE_SECONDS)
    return min(pause, update.time_left_ms / 2000) if update.HasField("time_left_ms") else pause
