"""Turns the results at tables into standings, exactly. It does no I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Seat:
    """How one seat did at a finished table."""

    entrant: str | None
    """None for a bot that filled the table."""
    place: int
    total: int
    forfeited: bool = False
    """The entrant never sat, or left, so the place is a bot's doing."""


@dataclass(frozen=True)
class Standing:
    entrant: str
    rank: int
    points: Fraction
    played: int
    total: int
    opponents_points: Fraction
    final_place: int = 0


@dataclass(frozen=True)
class NightScore:
    night: int
    """Its position among the season's nights."""
    points: Fraction
    counted: bool


@dataclass(frozen=True)
class SeasonStanding:
    entrant: str
    rank: int
    points: Fraction
    scores: tuple[NightScore, ...]
    """One for each night on which they played."""


def table_points(seats: Sequence[Seat]) -> list[Fraction]:
    """For each seat, the share of the other seats that it beat. A tie counts half."""
    finishes = [_finish(seat) for seat in seats]
    points = []
    for seat, finish in zip(seats, finishes, strict=True):
        beaten = sum(other > finish for other in finishes)
        tied = finishes.count(finish) - 1
        halves = 0 if seat.forfeited else 2 * beaten + tied
        points.append(Fraction(halves, 2 * max(len(seats) - 1, 1)))
    return points


def standings(
    entrants: Sequence[str],
    tables: Iterable[Sequence[Seat]],
    *,
    lowest_wins: bool,
    final: Sequence[Seat] = (),
) -> list[Standing]:
    """The entrants, best first: by points, then the game's totals, then opponents' points.

    The final gives no points, and its players take the top ranks in its order.
    """
    points = defaultdict[str, Fraction](Fraction)
    played, totals = Counter[str](), Counter[str]()
    opponents = defaultdict[str, list[str]](list)
    for table in tables:
        people = [seat.entrant for seat in table if seat.entrant is not None]
        for seat, earned in zip(table, table_points(table), strict=True):
            if seat.entrant is not None and not seat.forfeited:
                points[seat.entrant] += earned
                played[seat.entrant] += 1
                totals[seat.entrant] += seat.total
                opponents[seat.entrant] += (each for each in people if each != seat.entrant)

    theirs = {each: sum((points[o] for o in opponents[each]), Fraction()) for each in entrants}
    finishes = {seat.entrant: _finish(seat) for seat in final}
    in_final = {
        entrant: 1 + sum(_finish(other) < finish for other in final)
        for entrant, finish in finishes.items()
    }
    order = {
        each: (
            in_final.get(each, len(final) + 1),
            -points[each],
            not played[each],  # or staying away would beat a bad night
            totals[each] if lowest_wins else -totals[each],
            -theirs[each],
        )
        for each in entrants
    }
    return [
        Standing(
            each,
            rank,
            points[each],
            played[each],
            totals[each],
            theirs[each],
            in_final.get(each, 0),
        )
        for rank, each in _ranked(order)
    ]


def season_standings(nights: Iterable[Sequence[Standing]], best: int = 0) -> list[SeasonStanding]:
    """All who have played, by the points of their `best` nights, or of every night if that is 0."""
    earned = defaultdict[str, dict[int, Fraction]](dict)
    for number, night in enumerate(nights):
        for standing in night:
            if standing.played:
                earned[standing.entrant][number] = standing.points
    scores, points = {}, {}
    for entrant, by_night in earned.items():
        counted = sorted(by_night, key=by_night.__getitem__, reverse=True)[: best or None]
        scores[entrant] = tuple(NightScore(n, each, n in counted) for n, each in by_night.items())
        points[entrant] = sum((by_night[n] for n in counted), Fraction())
    return [
        SeasonStanding(entrant, rank, points[entrant], scores[entrant])
        for rank, entrant in _ranked({each: (-points[each],) for each in points})
    ]


def _finish(seat: Seat) -> tuple[bool, int]:
    """The lowest is the best. Those who forfeit tie for last."""
    return (True, 0) if seat.forfeited else (False, seat.place)


def _ranked(order: Mapping[str, tuple[Fraction | int, ...]]) -> Iterator[tuple[int, str]]:
    """Each entrant's rank, lowest key first. Equal keys share a rank: 1, 1, 3."""
    rank, previous = 0, None
    for position, entrant in enumerate(sorted(order, key=order.__getitem__), 1):
        if order[entrant] != previous:
            rank, previous = position, order[entrant]
        yield rank, entrant
