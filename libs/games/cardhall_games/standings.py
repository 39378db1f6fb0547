"""Who is ahead, and how a pot is shared."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from cardhall_games.moves import Seat


class Standings(Struct, frozen=True):
    """All by seat. While a match runs, these are the standings as if it ended now."""

    places: tuple[int, ...]
    totals: tuple[int, ...]
    extras: dict[str, tuple[int, ...]] = {}  # such as the cents in Woodward


def places_by(scores: Sequence[int] | Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from 1, the lowest score first. Equal scores share a place: 1, 1, 3."""
    order: list[object] = list(sorted(scores))  # noqa: C413
    return tuple(order.index(score) + 1 for score in scores)


def clockwise_after(seat: Seat, seats: int) -> tuple[Seat, ...]:
    """Every seat, from this one's left round to itself."""
    return (*range(seat + 1, seats), *range(seat + 1))


def split_pot(pot: int, winners: Collection[Seat], dealer: Seat, seats: int) -> dict[Seat, int]:
    """Equal shares, with the odd chips going one each from the dealer's left."""
    share, odd = divmod(pot, len(winners))
    in_turn = [seat for seat in clockwise_after(dealer, seats) if seat in winners]
    return {seat: share + (position < odd) for position, seat in enumerate(in_turn)}
