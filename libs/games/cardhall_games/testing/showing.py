"""Properties of views: the shape that clients count on."""

from cardhall_games.match import Match
from cardhall_games.testing.faults import require, require_explained
from cardhall_games.views import HAND, NEW, TOTAL, Area


def check_views(match: Match) -> None:
    game, view = match.game, match.game.view(match.state)
    require(len(view.seats) == match.seats, "a view has an area for each seat")
    require(view.deal >= 1 and view.dealer in range(match.seats), "a view has a deal and a dealer")
    require_explained([view.phase], game.glossary.phases, "phase")
    _check_names(match, view.middle)
    totals = match.standings.totals
    for seat, area in enumerate(view.seats):
        private = game.private_view(match.state, seat)
        _check_names(match, area)
        _check_names(match, private)
        begins_with_hand = private.zones and private.zones[0].name == HAND
        require(begins_with_hand, "a private view begins with the hand", private)
        hand = area.zone(HAND)
        is_counted = hand and hand.hidden + len(hand.cards) == len(private.cards(HAND))
        require(is_counted, "a seat's area counts its hand", area, private)
        first = [(counter.name, counter.value) for counter in area.counters[:1]]
        require(first == [(TOTAL, totals[seat])], "a seat's first counter is its total", area)


def _check_names(match: Match, area: Area) -> None:
    glossary = match.game.glossary
    require_explained([zone.name for zone in area.zones], {HAND, NEW, *glossary.zones}, "zone")
    require_explained([each.name for each in area.counters], {TOTAL, *glossary.counters}, "counter")
    require_explained([name for name, _ in area.facts], glossary.facts, "fact")
    require_explained(filter(None, [area.status_id]), glossary.statuses, "status")
    combinations = [zone.combination for zone in area.zones if zone.combination]
    require_explained(combinations, glossary.combinations, "combination")
    labels = [zone.label for zone in area.zones] + [each.label for each in area.counters]
    require(all(labels), "zones and counters have labels", area)
