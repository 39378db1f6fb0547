"""The serialised fields that updates are spliced from. Most recur, so each kind has a cache."""

from functools import cache, lru_cache

from cardhall.v1.table_pb2 import Update
from cardhall_engine.table.model import Hosting, SeatState, Setup, Status
from cardhall_engine.table.summary import describe
from cardhall_games.events import Event
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.registry import AnyGame
from cardhall_wire.events import event_to_wire
from cardhall_wire.moves import move_to_wire
from cardhall_wire.presentation import Presentation
from cardhall_wire.prompts import prompt_to_wire
from cardhall_wire.splicing import field


@lru_cache(maxsize=2048)
def table_field(
    setup: Setup, seats: tuple[SeatState, ...], status: Status, hosting: Hosting
) -> bytes:
    message = describe(setup, seats, status, hosting).SerializeToString(deterministic=True)
    return field(Update.TABLE_FIELD_NUMBER, message)


@cache
def seat_field(seat: Seat) -> bytes:
    return Update(seat=seat).SerializeToString()


@lru_cache(maxsize=1024)
def prompt_fields(game: AnyGame, prompt: Prompt, how: Presentation) -> bytes:
    return prompt_to_wire(game, prompt, how).SerializeToString()


@lru_cache(maxsize=8192)
def move_field(number: int, move: Move) -> bytes:
    return field(number, move_to_wire(move).SerializeToString())


def event_field(
    event: Event, names: tuple[str, ...], how: Presentation, seat: Seat | None, game: AnyGame
) -> bytes:
    # The end of a deal holds a game's state, which may not be hashable.
    serialise = _event_field if event.end_state is None else _event_field.__wrapped__
    return serialise(event, names, how, seat, game)


@lru_cache(maxsize=4096)
def _event_field(
    event: Event, names: tuple[str, ...], how: Presentation, seat: Seat | None, game: AnyGame
) -> bytes:
    message = event_to_wire(event, names, how, seat, game)
    return field(Update.EVENTS_FIELD_NUMBER, message.SerializeToString())
