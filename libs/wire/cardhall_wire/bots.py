"""From the API's messages to what a bot decides on."""

from functools import lru_cache
from types import MappingProxyType

from cardhall.v1 import cards_pb2
from cardhall.v1.internal_pb2 import BotTask
from cardhall.v1.table_pb2 import TableSettings
from cardhall_games.events import Event
from cardhall_games.moves import Move
from cardhall_games.options import Options
from cardhall_games.registry import AnyGame, rules_of
from cardhall_games.situation import Situation
from cardhall_wire.events import event_from_wire
from cardhall_wire.moves import move_from_wire
from cardhall_wire.prompts import prompt_from_wire
from cardhall_wire.views import area_from_wire, view_from_wire


def situation_from(task: BotTask) -> Situation:
    update = task.update
    settings = update.table.settings
    game = rules_of(settings.game, update.table.rules_version)
    return Situation(
        game=game.id,
        options=_options(game, settings.SerializeToString(deterministic=True)),
        seat=update.seat,
        view=view_from_wire(update.view),
        private=area_from_wire(update.private_view),
        prompt=prompt_from_wire(update.prompt),
        moves=tuple([_move(move.SerializeToString()) for move in update.prompt.legal_moves]),
        history=tuple([_event(event.SerializeToString()) for event in task.history]),
    )


@lru_cache(maxsize=4096)
def _move(serialised: bytes) -> Move:
    return move_from_wire(cards_pb2.Move.FromString(serialised))


@lru_cache(maxsize=16384)
def _event(serialised: bytes) -> Event:
    """Each of a deal's events comes again with every later turn."""
    return event_from_wire(cards_pb2.Event.FromString(serialised))


@lru_cache(maxsize=256)
def _options(game: AnyGame, serialised_settings: bytes) -> Options:
    settings = TableSettings.FromString(serialised_settings)
    return MappingProxyType(game.settle_options(settings.players, settings.options))
