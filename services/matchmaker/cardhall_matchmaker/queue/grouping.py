"""Chooses which waiting players sit together. It does no I/O."""

import heapq
import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from cardhall_matchmaker.queue.tickets import Ticket

# How far the others' skill may be from a player's own, in OpenSkill's mu. It grows with the wait.
FIRST_RANGE = 1.5
RANGE_PER_SECOND = 0.5


def group(tickets: Sequence[Ticket], size: int, now_ms: int) -> Iterator[list[Ticket]]:
    """A table for each ticket that can have one, longest wait first. Bots fill a short table."""
    unseated = sorted(tickets, key=_skill_order)
    for first in sorted(unseated, key=lambda ticket: ticket.joined_ms):
        position = _position(unseated, first)
        if position == len(unseated) or unseated[position] is not first:
            continue  # it has joined an earlier table
        waited = max(now_ms - first.joined_ms, 0) / 1000
        bots_due = first.accepts_bots(waited)
        # A person of any rating is a better opponent than a bot.
        limit = math.inf if bots_due else FIRST_RANGE + RANGE_PER_SECOND * waited
        table = [each for each in _nearest(unseated, position, size) if _gap(each, first) <= limit]
        if len(table) < size:
            if not bots_due:
                continue
            table = [each for each in table if each.accepts_bots(waited)]
        for ticket in table:
            del unseated[_position(unseated, ticket)]
        yield table


def _nearest(by_skill: list[Ticket], position: int, count: int) -> list[Ticket]:
    """The ticket at a position, then those closest in skill. A longer wait breaks a tie."""
    first, *stronger = by_skill[position : position + count]
    weaker = reversed(by_skill[max(position - count, 0) : position])
    others = heapq.merge(weaker, stronger, key=lambda each: (_gap(each, first), each.joined_ms))
    return [first, *others][:count]


def _gap(one: Ticket, other: Ticket) -> float:
    return abs(one.mu - other.mu)


def _position(by_skill: list[Ticket], ticket: Ticket) -> int:
    return bisect_left(by_skill, _skill_order(ticket), key=_skill_order)


def _skill_order(ticket: Ticket) -> tuple[float, int, str]:
    return ticket.mu, ticket.joined_ms, ticket.participant.player_id
