"""Follows the cards and the chips as a client does, knowing only views and events."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardhall_games.cards import Cards
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, SCORED, Event
from cardhall_games.match import Match
from cardhall_games.movements import ASIDE, DECK, Movement, hand_of
from cardhall_games.moves import Seat
from cardhall_games.registry import AnyGame
from cardhall_games.testing.faults import require
from cardhall_games.views import TOTAL, Area, Role

# A zone as a viewer knows it: its face-up cards, sorted, and how many lie face down.
_Heap = tuple[Cards, int]
_Table = dict[str, _Heap]  # by zone id, without the empty ones

_EMPTY: _Heap = ((), 0)


class Followers:
    """A spectator and every seat, each checking that a view plus movements gives the next view."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._roles: dict[str, Role] = {}
        self._read = lru_cache(maxsize=256)(self._read_area)  # a move leaves most areas alone
        self._tables: dict[Seat | None, _Table] = {each: {} for each in (None, *range(match.seats))}
        self.check(match.events)

    def check(self, events: Sequence[Event]) -> None:
        if not self._match.game.reports_movements:
            return
        ends = [event.end_state for event in events if event.kind == DEAL_ENDED]
        require(None not in ends, "deal_ended has the state as the deal left it")
        # Read first, since a movement may enter a zone that only a later view has.
        expected = [self._shown(state) for state in (*ends, self._match.state)]
        for event in events:
            for viewer, table in self._tables.items():
                if event.kind == DEAL_STARTED:
                    table.clear()
                for movement in event.movements:
                    if event.is_seen_by(viewer) and movement.is_seen_by(viewer):
                        self._move(table, movement, viewer)
            if event.kind == DEAL_ENDED:
                self._compare(expected.pop(0), events)
        self._compare(expected.pop(), events)

    def _shown(self, state: Any) -> dict[Seat | None, _Table]:
        game, view = self._match.game, self._match.game.view(state)
        public = dict(self._read(view.middle, None))
        for seat, area in enumerate(view.seats):
            public |= self._read(area, seat)
        shown: dict[Seat | None, _Table] = {None: public}
        for seat in range(len(view.seats)):
            shown[seat] = public | self._read(game.private_view(state, seat), seat)
        return shown

    def _read_area(self, area: Area, owner: Seat | None) -> _Table:
        ids, table = area.zone_ids(owner), {}
        require(len(set(ids)) == len(ids), "zones have distinct ids", ids)
        for zone_id, zone in zip(ids, area.zones, strict=True):
            role = zone.known_role
            require(role is self._roles.setdefault(zone_id, role), "a zone keeps its role", zone)
            if role is not Role.MARK and (zone.cards or zone.hidden):
                table[zone_id] = tuple(sorted(zone.cards)), zone.hidden
        return table

    def _move(self, table: _Table, movement: Movement, viewer: Seat | None) -> None:
        source, destination = movement.source, movement.destination
        require(movement.cards or movement.hidden, "a movement moves something", movement)
        if source not in (DECK, ASIDE):
            left = _after_leaving(table.pop(source, _EMPTY), movement)
            require(left[1] >= 0, "cards leave a zone that has them", movement, viewer)
            if left != _EMPTY:
                table[source] = left
        if destination not in (DECK, ASIDE):
            role = self._roles.get(destination)
            if role is Role.HAND and viewer is not None and destination == hand_of(viewer):
                role = Role.SPREAD
            table[destination] = _after_arriving(table.get(destination, _EMPTY), movement, role)

    def _compare(self, expected: dict[Seat | None, _Table], events: Sequence[Event]) -> None:
        promise = "a view plus the movements gives the next view"
        for viewer, followed in self._tables.items():
            require(
                followed == expected[viewer], promise, viewer, followed, expected[viewer], events
            )


def _after_leaving(heap: _Heap, movement: Movement) -> _Heap:
    face_up, face_down = list(heap[0]), heap[1]
    for card in movement.cards:
        if card in face_up and movement.source != movement.destination:
            face_up.remove(card)
        else:
            face_down -= 1
    if face_down >= 0 and movement.hidden == len(face_up) + face_down:
        return _EMPTY
    return tuple(face_up), face_down - movement.hidden


def _after_arriving(heap: _Heap, movement: Movement, role: Role | None) -> _Heap:
    face_up = heap[0] + movement.cards
    total = len(face_up) + heap[1] + movement.hidden
    if role in (Role.HAND, Role.STOCK) and movement.source != movement.destination:
        face_up = heap[0]
    elif role is Role.PILE:
        face_up = face_up[-1:]
    return tuple(sorted(face_up)), total - len(face_up)


def check_deal_ends(game: AnyGame, events: Sequence[Event], seats: int) -> None:
    totals = [0] * seats
    for event in events:
        if event.kind == SCORED and event.seat is not None:
            totals[event.seat] += event.amount
        elif event.kind == DEAL_ENDED and event.end_state is not None:
            shown = [area.counter(TOTAL) for area in game.view(event.end_state).seats]
            offsets = {each - total for each, total in zip(shown, totals, strict=True)}
            require(len(offsets) == 1, "the end of a deal shows the totals after it", shown, totals)
