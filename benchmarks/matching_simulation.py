"""Players of known skill queue and play, through the real grouping and the real ratings.

python -m benchmarks.matching_simulation
"""

import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from cardhall_matchmaker.matches.ratings import Skill, skills_after
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.queue.grouping import group
from cardhall_matchmaker.queue.matching import PASS_MS
from cardhall_matchmaker.queue.tickets import Ticket

Grouping = Callable[[Sequence[Ticket], int, int], Iterable[list[Ticket]]]

SEATS = 4
SKILL_SPREAD = 6.0
LUCK_SPREAD = 6.0  # a match is as much luck as skill


@dataclass(frozen=True)
class SimulationResult:
    rank_correlation: float  # Spearman's, between true skill and the rating shown
    skill_gap: float  # between a table's best and worst, on average over the later matches
    wait_seconds: float


def first_come(tickets: Sequence[Ticket], size: int, now_ms: int) -> Iterable[list[Ticket]]:
    return [list(tickets[at : at + size]) for at in range(0, len(tickets) - size + 1, size)]


def simulate(
    grouping: Grouping, seed: int, players: int = 400, matches_each: int = 30
) -> SimulationResult:
    """One idle player joins the queue before each pass."""
    chance = random.Random(seed)
    truth = [chance.gauss(25, SKILL_SPREAD) for _ in range(players)]
    skills = [Skill()] * players
    waiting: dict[int, Ticket] = {}
    gaps, waits, now = list[float](), list[float](), 0
    while len(gaps) < players * matches_each // SEATS:
        now += PASS_MS
        arrival = chance.choice([each for each in range(players) if each not in waiting])
        waiting[arrival] = Ticket(Participant(str(arrival)), "", SEATS, skills[arrival].mu, now)
        for tickets in grouping(list(waiting.values()), SEATS, now):
            table = [int(ticket.participant.player_id) for ticket in tickets]
            # Scores are coarse, so that some places are shared.
            scores = [round(chance.gauss(truth[each], LUCK_SPREAD)) for each in table]
            places = [1 + sum(other > score for other in scores) for score in scores]
            after = skills_after([skills[each] for each in table], places)
            for each, skill in zip(table, after, strict=True):
                skills[each] = skill
                waits.append((now - waiting.pop(each).joined_ms) / 1000)
            gaps.append(max(truth[each] for each in table) - min(truth[each] for each in table))
    return SimulationResult(
        statistics.correlation(_ranks(truth), _ranks([skill.rating for skill in skills])),
        statistics.mean(gaps[len(gaps) // 2 :]),
        statistics.mean(waits),
    )


def _ranks(values: Sequence[float]) -> list[float]:
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def main() -> None:
    print("Medians of seeds 1 to 5\ngrouping     rank correlation  skill gap  wait")
    for name, grouping in (("by rating", group), ("first come", first_come)):
        outcomes = [vars(simulate(grouping, seed)).values() for seed in range(1, 6)]
        correlation, gap, wait = map(statistics.median, zip(*outcomes, strict=True))
        print(f"{name:12} {correlation:16.3f} {gap:10.1f} {wait:4.1f} s")


if __name__ == "__main__":
    main()
