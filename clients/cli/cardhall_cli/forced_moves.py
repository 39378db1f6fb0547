"""Steps that leave the player no choice are answered for them."""

import random

from cardhall.v1.cards_pb2 import Move, Prompt
from cardhall.v1.table_pb2 import Update
from cardhall_cli.seats import is_away, other_people

_SEALED_PAUSE_SECONDS = (0.8, 3.0)


def forced_move(update: Update, prompt: Prompt) -> Move | None:
    """The move, if the player can only decline. None while away, as a move takes the seat back."""
    if len(prompt.choices) == 1 and prompt.choices[0].declines and not is_away(update):
        return Move(verb=prompt.choices[0].verb)
    return None


def pause_before_forced_move(update: Update, prompt: Prompt) -> float:
    """In seconds. An instant answer to a sealed step would tell others that there was no choice."""
    if not (prompt.sealed and other_people(update)):
        return 0
    pause = random.SystemRandom().uniform(*_SEALED_PAUSE_SECONDS)
    return min(pause, update.time_left_ms / 2000) if update.HasField("time_left_ms") else pause
