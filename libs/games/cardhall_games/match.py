"""A match played in memory, for scenarios, replays, the arena and tests."""

from collections.abc import Mapping
from typing import Any

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.game import Step
from cardhall_games.moves import Move, Seat
from cardhall_games.notation import read_move
from cardhall_games.options import Options
from cardhall_games.registry import AnyGame
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings
from cardhall_games.views import HAND


class Match:
    def __init__(
        self, game: AnyGame, seats: int, options: Options, chance: Chance, first: Step[Any]
    ) -> None:
        self.game = game
        self.seats = seats
        self.options = options
        self.chance = chance
        self.events: list[Event] = []  # of the whole match, private ones too
        self._deal_began = 0
        self._advance(first)

    @classmethod
    def start(
        cls, game: AnyGame, seats: int, chance: Chance, given: Mapping[str, object] | None = None
    ) -> "Match":
        """Deal a match. Options that aren't `given` take their defaults."""
        options = game.settle_options(seats, given or {})
        return cls(game, seats, options, chance, game.start(seats, options, chance))

    def play(self, seat: Seat, move: Move | str) -> Step[Any]:
        """Make a move, or raise Unreadable or IllegalMove and change nothing."""
        if isinstance(move, str):
            move = read_move(self.game, move)
        step = self.game.apply(self.state, seat, move, self.chance)
        self._advance(step)
        return step

    def _advance(self, step: Step[Any]) -> None:
        self.state = step.state
        self.asked: list[Seat] = sorted(self.game.asked(step.state))
        for event in step.events:
            if event.kind == DEAL_STARTED:
                self._deal_began = len(self.events)
            self.events.append(event)

    @property
    def is_over(self) -> bool:
        return not self.asked

    @property
    def standings(self) -> Standings:
        return self.game.standings(self.state)

    def hand(self, seat: Seat) -> Cards:
        return self.game.private_view(self.state, seat).cards(HAND)

    def history(self, seat: Seat) -> tuple[Event, ...]:
        """What this seat has seen of this deal."""
        return tuple([event for event in self.events[self._deal_began :] if event.is_seen_by(seat)])

    def situation(self, seat: Seat, *, with_history: bool = True) -> Situation:
        """What a seat that is asked knows."""
        history = self.history(seat) if with_history else ()
        return situation_in(self.game, self.options, self.state, seat, history)


def situation_in(
    game: AnyGame, options: Options, state: object, seat: Seat, history: tuple[Event, ...]
) -> Situation:
    return Situation(
        game=game.id,
        options=options,
        seat=seat,
        view=game.view(state),
        private=game.private_view(state, seat),
        prompt=game.prompt(state, seat),
        moves=tuple(game.moves(state, seat)),
        history=history,
    )
