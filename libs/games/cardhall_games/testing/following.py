"""Follows the cards and the chips as a client does, knowing only views and events."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardhall_games.cards import Card
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, SCORED, Event
from cardhall_games.match import Match
from cardhall_games.movements import ASIDE, DECK, Movement, hand_of
from cardhall_games.moves import Seat
from cardhall_games.registry import AnyGame
from cardhall_games.testing.faults import require
from cardhall_games.views import TOTAL, Role, Zone

# A zone's cards as a viewer knows them: those face up, and None for each that is face down.
_Heap = Counter[Card | None]


class Followers:
    """A spectator and every seat, each checking that a view plus movements gives the next view."""

    def __init__(self, match: Match) -> None:
        self._match = match
        viewers = (None, *range(match.seats))
        self._followers = [_Follower(match.game, viewer) for viewer in viewers]
        self.check(match.events)

    def check(self, events: Sequence[Event]) -> None:
        if self._match.game.reports_movements:
            for follower in self._followers:
                follower.follow(events, self._match.state)


class _Follower:
    def __init__(self, game: AnyGame, viewer: Seat | None) -> None:
        self._game = game
        self._viewer = viewer
        self._heaps: dict[str, _Heap] = {}
        self._roles: dict[str, Role] = {}

    def follow(self, events: Sequence[Event], state: Any) -> None:
        zones = self._zones(state)
        ends = [event.end_state for event in events if event.kind == DEAL_ENDED]
        require(None not in ends, "deal_ended has the state as the deal left it")
        end_zones = [self._zones(end) for end in ends]
        for event in events:
            if event.kind == DEAL_STARTED:
                self._heaps = {}
            if event.is_seen_by(self._viewer):
                for movement in event.movements:
                    if movement.is_seen_by(self._viewer):
                        self._move(movement)
            if event.kind == DEAL_ENDED:
                self._compare(end_zones.pop(0), events)
        self._compare(zones, events)

    def _zones(self, state: Any) -> dict[str, Zone]:
        view = self._game.view(state)
        areas = [(None, view.middle), *enumerate(view.seats)]
        if self._viewer is not None:
            areas.append((self._viewer, self._game.private_view(state, self._viewer)))
        zones = {}
        for owner, area in areas:
            ids = area.zone_ids(owner)
            require(len(set(ids)) == len(ids), "zones have distinct ids", ids)
            for zone_id, zone in zip(ids, area.zones, strict=True):
                role = self._roles.setdefault(zone_id, zone.known_role)
                require(role is zone.known_role, "a zone keeps its role", zone)
                if role is not Role.MARK:
                    zones[zone_id] = zone
        return zones

    def _move(self, movement: Movement) -> None:
        source, destination = movement.source, movement.destination
        require(movement.cards or movement.hidden, "a movement moves something", movement)
        if source not in (DECK, ASIDE):
            heap = self._heaps.setdefault(source, Counter())
            for card in movement.cards:
                heap[card if heap[card] and source != destination else None] -= 1
            if movement.hidden == heap.total():
                heap.clear()
            else:
                heap[None] -= movement.hidden
            require(heap[None] >= 0, "cards leave a zone that has them", movement, self._viewer)
        if destination not in (DECK, ASIDE):
            self._arrive(movement, self._heaps.setdefault(destination, Counter()))

    def _arrive(self, movement: Movement, heap: _Heap) -> None:
        role = self._roles.get(movement.destination)
        is_turned_up = movement.source == movement.destination
        is_others_hand = role is Role.HAND and (
            self._viewer is None or movement.destination != hand_of(self._viewer)
        )
        shown = movement.cards
        if not is_turned_up and (is_others_hand or role is Role.STOCK):
            shown = ()
        elif role is Role.PILE and shown:
            covered, shown = heap.total(), shown[-1:]
            heap.clear()
            heap[None] = covered
        heap.update(shown)
        heap[None] += movement.hidden + len(movement.cards) - len(shown)

    def _compare(self, zones: dict[str, Zone], events: Sequence[Event]) -> None:
        for zone_id in {*zones, *self._heaps}:
            zone = zones.get(zone_id, Zone("", ""))
            shown: _Heap = Counter([*zone.cards, *[None] * zone.hidden])
            followed = self._heaps.get(zone_id, Counter())
            if shown != followed:
                promise = "a view plus the movements gives the next view"
                require(False, promise, zone_id, shown, followed, f"seen by {self._viewer}", events)


def check_deal_ends(game: AnyGame, events: Sequence[Event], seats: int) -> None:
    totals = [0] * seats
    for event in events:
        if event.kind == SCORED and event.seat is not None:
            totals[event.seat] += event.amount
        elif event.kind == DEAL_ENDED and event.end_state is not None:
            shown = [area.counter(TOTAL) for area in game.view(event.end_state).seats]
            offsets = {each - total for each, total in zip(shown, totals, strict=True)}
            require(len(offsets) == 1, "the end of a deal shows the totals after it", shown, totals)
