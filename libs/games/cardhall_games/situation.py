"""All that one seat knows when it is asked to move."""

from msgspec import Struct

from cardhall_games.cards import Cards
from cardhall_games.events import Event
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.options import Options
from cardhall_games.views import HAND, Area, View


class Situation(Struct, frozen=True):
    game: str
    options: Options
    seat: Seat
    view: View
    private: Area
    prompt: Prompt
    moves: tuple[Move, ...]
    history: tuple[Event, ...]  # what this seat saw, from the start of this deal

    @property
    def seats(self) -> int:
        return len(self.view.seats)

    @property
    def hand(self) -> Cards:
        return self.private.cards(HAND)
