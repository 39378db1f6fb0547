"""The showing, which holds no decisions: who wins each round, and what is paid for it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cardhall_games.moves import Seat
from cardhall_games.ramchi.combinations import Combination
from cardhall_games.ramchi.state import SEATS


class Round(Struct, frozen=True):
    number: int
    shown: dict[Seat, Combination]  # in the order played
    winner: Seat


def rounds(made: Sequence[Sequence[Combination]], dealer: Seat) -> Iterator[Round]:
    """Play out the rounds. `made` is each seat's combinations, strongest first."""
    leader = (dealer - 1) % SEATS
    for index in range(max(map(len, made))):
        counterclockwise = [(leader - step) % SEATS for step in range(SEATS)]
        shown = {seat: made[seat][index] for seat in counterclockwise if index < len(made[seat])}
        leader = _first_of_the_best(shown)
        yield Round(index + 1, shown, leader)


def collect(chips: tuple[int, ...], winner: Seat, stake: int) -> tuple[int, ...]:
    """Each opponent pays the winner the stake, or all that they have."""
    after = [max(0, held - stake) for held in chips]
    after[winner] += sum(chips) - sum(after)
    return tuple(after)


def _first_of_the_best(shown: dict[Seat, Combination]) -> Seat:
    return max(shown, key=lambda seat: shown[seat].strength)
