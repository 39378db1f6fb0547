"""Properties that are cheap enough to check after every move."""

from collections.abc import Sequence
from typing import Any

import msgspec

from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, DEALT, RESHUFFLED, SCORED, Event
from cardhall_games.game import Step
from cardhall_games.match import Match
from cardhall_games.testing.faults import require, require_explained

_COMMON_EVENTS = (DEAL_STARTED, DEALT, RESHUFFLED, SCORED, DEAL_ENDED)


class Ledger:
    """What a match began with, against which each step is held."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._pack = sorted(match.game.pack(match.options))
        self._money = match.game.all_money(match.state)
        self._decoder = msgspec.msgpack.Decoder(match.game.state_type)
        self._event_kinds = {*_COMMON_EVENTS, *match.game.glossary.events}
        self._names = [f"Seat {seat}" for seat in range(match.seats)]
        self.check(Step(match.state, tuple(match.events)))
        require(match.events[0].kind == DEAL_STARTED, "a match begins with deal_started")

    def check(self, step: Step[Any]) -> None:
        game, state = self._match.game, step.state
        require(sorted(game.all_cards(state)) == self._pack, "cards are conserved")
        require(game.all_money(state) == self._money, "money is conserved")
        loaded = self._decoder.decode(msgspec.msgpack.encode(state))
        require(loaded == state, "state survives storing and loading", state, loaded)
        self._match.state = loaded  # the engine too plays on from what it loaded
        if step.held:
            require(not step.events, "a held answer has no events", step.events)
        else:
            is_told = any(not event.private for event in step.events)
            require(is_told, "a move that isn't held has a public event")
        self._check_events(step.events)

    def _check_events(self, events: Sequence[Event]) -> None:
        require_explained([event.kind for event in events], self._event_kinds, "event kind")
        for event in events:
            require(event.sentence(self._names), "an event has a sentence", event)
            is_seated = event.seat is not None and 0 <= event.seat < self._match.seats
            is_for_all = event.seat is None and not event.private
            require(is_seated or is_for_all, "an event's seat is at the table", event)
            combinations = [each.combination for each in event.sets if each.combination]
            require_explained(combinations, self._match.game.glossary.combinations, "combination")
            require(all(each.amount > 0 for each in event.payments), "payments are above 0", event)
            require(event.private or event.kind != DEALT, "hands are dealt in private", event)


def check_ending(match: Match) -> None:
    standings, seats = match.standings, range(match.seats)
    places = standings.places
    for by_seat in (places, standings.totals, *standings.extras.values()):
        require(len(by_seat) == match.seats, "standings have every seat", standings)
    ranks = tuple(1 + sum(other < place for other in places) for place in places)
    require(places == ranks, "places run from 1, and ties skip: 1, 1, 3", places)
    bounds = [event for event in match.events if event.kind in (DEAL_STARTED, DEAL_ENDED)]
    in_pairs = [DEAL_STARTED, DEAL_ENDED] * (len(bounds) // 2)
    require([event.kind for event in bounds] == in_pairs, "each deal starts and ends once")
    scored: list[int | None] = []
    unexplained = list(standings.totals)
    for event in match.events:
        if event.kind == SCORED and event.seat is not None:
            scored.append(event.seat)
            unexplained[event.seat] -= event.amount
        elif event.kind == DEAL_ENDED:
            is_once = scored and all(scored.count(seat) <= 1 for seat in seats)
            require(is_once, "a deal scores each of its seats once", scored)
            scored = []
    require(
        len(set(unexplained)) == 1,
        "the scored amounts add up to the totals",
        standings,
        unexplained,
    )
