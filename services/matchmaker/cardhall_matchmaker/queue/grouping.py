"""Which waiting players sit together. It is pure, and O(n log n) in the length of the queue."""

import math
from collections.abc import Iterator, Sequence

from cardhall_matchmaker.queue.tickets import Ticket

# How far from a player's own skill, in OpenSkill's mu, the others may be.
FIRST_REACH = 1.5
REACH_PER_SECOND = 0.5


def group(tickets: Sequence[Ticket], size: int, now_ms: int) -> Iterator[list[Ticket]]:
    """Tables for the longest-waiting first. One with too few tickets is for bots to fill."""
    ladder = _Ladder(tickets)
    for rung in sorted(ladder.rungs, key=lambda rung: ladder.tickets[rung].joined_ms):
        if rung not in ladder.rungs:
            continue
        first = ladder.tickets[rung]
        waited = max(now_ms - first.joined_ms, 0) / 1000
        bots_due = first.accepts_bots(waited)
        # A person of any rating is better company than a bot.
        reach = math.inf if bots_due else FIRST_REACH + REACH_PER_SECOND * waited
        table = ladder.nearest(rung, size, reach)
        if len(table) == size:
            yield ladder.take(table)
        elif bots_due:
            yield ladder.take([each for each in table if ladder.tickets[each].accepts_bots(waited)])


class _Ladder:
    """Tickets in order of skill, linked so that taking one leaves no gap to search across."""

    def __init__(self, tickets: Sequence[Ticket]) -> None:
        self.tickets = sorted(tickets, key=lambda ticket: (ticket.mu, ticket.joined_ms))
        self.rungs = set(range(len(tickets)))
        self._below = {rung: rung - 1 for rung in self.rungs}
        self._above = {rung: rung + 1 for rung in self.rungs}

    def nearest(self, rung: int, count: int, reach: float) -> list[int]:
        """This rung and those closest to it; of two as close, the one that has waited longer."""
        mu = self.tickets[rung].mu
        found, low, high = [rung], self._below[rung], self._above[rung]
        while len(found) < count:
            choices = [
                (abs(self.tickets[each].mu - mu), self.tickets[each].joined_ms, each)
                for each in (low, high)
                if each in self.rungs
            ]
            if not choices or (closest := min(choices))[0] > reach:
                break
            found.append(closest[-1])
            if found[-1] == low:
                low = self._below[low]
            else:
                high = self._above[high]
        return found

    def take(self, rungs: list[int]) -> list[Ticket]:
        for rung in rungs:
            below, above = self._below[rung], self._above[rung]
            self._above[below], self._below[above] = above, below
            self.rungs.remove(rung)
        return [self.tickets[rung] for rung in rungs]
