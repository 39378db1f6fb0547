"""Big Two's rules without events or checks, for fast playouts. A test holds them to the real ones.

A hand is a bit set: bit 0 is the lowest card that its player held when the playout began.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from msgspec import Struct

from cardhall_games.big_two.combinations import Play
from cardhall_games.big_two.plays import all_plays
from cardhall_games.big_two.ranking import Ranking
from cardhall_games.cards import Cards
from cardhall_games.moves import Seat

SIZES = (1, 2, 3, 5)


class HeldPlay(Struct, frozen=True):
    bits: int  # the cards of the hand that it uses
    play: Play


@dataclass(slots=True)
class Trick:
    """The public state of the deal."""

    held: list[int]  # how many cards, by seat
    to_beat: Play | None = None
    played_by: Seat = 0
    passed: int = 0  # a bit for each seat that the turn skips
    pass_locks_out: bool = False
    guard_last_card: bool = False
    must_guard: bool = False  # that house rule binds the seat whose turn it is
    played: list[tuple[Seat, Play]] = field(default_factory=list)  # since the playout began

    def held_by_others(self, seat: Seat) -> list[int]:
        return self.held[:seat] + self.held[seat + 1 :]

    def held_by_next(self, seat: Seat) -> int:
        return self.held[(seat + 1) % len(self.held)]


Policy = Callable[[int, Trick], HeldPlay | None]  # chooses for a hand; None is a pass


def all_bits(hand: Cards) -> int:
    return (1 << len(hand)) - 1


def plays_in(hand: Cards, ranking: Ranking) -> list[HeldPlay]:
    """Every play, the smallest and weakest first."""
    bit = {card: 1 << place for place, card in enumerate(hand)}
    plays = all_plays(hand, ranking)
    if len(bit) == len(hand):
        return [HeldPlay(sum(bit[card] for card in play.cards), play) for play in plays]
    # With two packs a card may be held twice, and a play may use either copy.
    copies = {card: [1 << n for n, held in enumerate(hand) if held is card] for card in hand}
    options = []
    for play in plays:
        ways = {sum(set(each)) for each in product(*(copies[card] for card in play.cards))}
        options += [HeldPlay(w, play) for w in sorted(ways) if w.bit_count() == len(play.cards)]
    return options


def by_size(options: Iterable[HeldPlay]) -> dict[int, list[HeldPlay]]:
    groups: dict[int, list[HeldPlay]] = {size: [] for size in SIZES}
    for option in options:
        groups[len(option.play.cards)].append(option)
    return groups


def with_bombs(sized: dict[int, list[HeldPlay]]) -> dict[int, list[HeldPlay]]:
    """By the size of the play on the table, the plays that might beat it, weakest first."""
    bombs = [option for option in sized[5] if option.play.is_bomb]
    return {size: options + bombs if size < 5 else options for size, options in sized.items()}


def play_out(
    players: Sequence[Policy],
    hands: Sequence[int],
    trick: Trick,
    seat: Seat,
    first: HeldPlay | None,
) -> list[int]:
    """Make this move for this seat, and play to the end. Returns how many cards each has left."""
    trick = replace(trick, held=trick.held[:], played=trick.played[:])
    hands, held, seats = list(hands), trick.held, len(players)
    choice = first
    while True:
        if choice is None:
            trick.passed |= 1 << seat
        else:
            hands[seat] ^= choice.bits
            held[seat] = hands[seat].bit_count()
            if not held[seat]:
                return held
            trick.to_beat, trick.played_by = choice.play, seat
            trick.played.append((seat, choice.play))
            if not trick.pass_locks_out:
                trick.passed = 0
        seat = (seat + 1) % seats
        while trick.passed >> seat & 1:
            seat = (seat + 1) % seats
        if seat == trick.played_by:
            trick.to_beat, trick.passed = None, 0
        trick.must_guard = trick.guard_last_card and trick.held_by_next(seat) == 1
        choice = players[seat](hands[seat], trick)
