"""A client that knows only cards.proto can follow every card, across a reconnect too."""

from collections import Counter, defaultdict
from random import Random

import pytest

from cardhall.v1 import cards_pb2 as pb
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from tests.guarantees.dealing import deal, deal_end, play_any_move

TABLES = [
    ("big-two", 3, {"deals": 2}),
    ("khanhoo", 3, {}),
    ("ramchi", 3, {"four_of_a_kind": False}),
    ("end320", 3, {}),
    ("woodward", 3, {"buy_before_laying_down": True}),
]
EXTRAS = pb.Extras(details=True, movements=True)
MOVES_IN_SECOND_DEAL = 6
OUT_OF_VIEW = ("deck", "aside")
FACE_DOWN = "?"


@pytest.mark.parametrize("random_moves", [0, 20])
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
async def test_movements_lead_from_each_view_to_the_next(hall, game, seats, options, random_moves):
    game, seed = find_game(game), b"movements"
    match = Match.start(game, seats, Chance(seed), options)
    first_deal, second_deal = script(match, random_moves)
    players = await deal(hall, game, seats, options, seed)
    viewers = [players[0], await hall.newcomer(players[0].table)]
    # The second pair is away while the deal ends, and the third arrives in the next one.
    steady, returning, late = ([Follower(viewer) for viewer in viewers] for _ in range(3))

    async def play(moves, followers):
        for follower in followers:
            await follower.connect()
        for seat, move in moves:
            await players[seat].move(str(move))
        sequence = (await players[0].view()).sequence
        for follower in followers:
            await follower.follow_until(sequence)

    half = len(first_deal) // 2
    await play(first_deal[:half], steady + returning)
    for follower in returning:
        follower.disconnect()
    await play(first_deal[half:] + second_deal[:-2], steady)
    await play(second_deal[-2:], steady + returning + late)
    await hall.internal("StopTable", table_id=players[0].table.id)

    deal_ends = sum(event.kind == "deal_ended" for event in match.events)
    assert {each.deal_ends for each in steady + returning} == {deal_ends}
    assert {each.resets for each in steady + returning + late} == {1}


def script(match, random_moves):
    """The moves of the first deal, and a few of the second."""
    rng, first = Random(0), []
    while not deal_end(match):
        first.append(play_any_move(match, rng, sensible=len(first) >= random_moves))
    return first, [play_any_move(match, rng, sensible=True) for _ in range(MOVES_IN_SECOND_DEAL)]


class Follower:
    """Keeps each zone's cards by the movements alone, and checks them against every view."""

    def __init__(self, player):
        self.resets = self.deal_ends = 0
        self._player = player
        self._stream = self._last = None
        self._cards = defaultdict(Counter)
        self._roles = {}
        self._own_hand = None

    async def connect(self):
        if not self._stream:
            cursor = self._last.cursor if self._last else ""
            self._stream = self._player.watch(cursor=cursor, extras=EXTRAS)
            await self._next_view()

    def disconnect(self):
        self._stream.call.cancel()
        self._stream = None

    async def follow_until(self, sequence):
        while self._last.sequence < sequence:
            await self._next_view()

    async def _next_view(self):
        """While a stream catches up, its updates bring only events."""
        events = []
        while True:
            self._last = await self._stream.next()
            self.resets += self._last.reset
            events += self._last.events
            if self._last.HasField("table"):
                return self._follow(events, self._last)

    def _follow(self, events, update):
        ends = [event.end for event in events if event.HasField("end")]
        for shown in (update, *ends):
            self._roles |= {zone.id: zone.role for zone in zones_of(shown)}
        if update.HasField("seat"):
            self._own_hand = update.private_view.zones[0].id
        for event in events:
            if event.kind == "deal_started":
                self._cards.clear()
            for movement in event.movements:
                self._leave(movement)
                self._arrive(movement)
            if event.HasField("end"):
                self.deal_ends += 1
                self._check(event.end)
        self._check(update)

    def _leave(self, movement):
        if movement.source in OUT_OF_VIEW:
            return
        cards = self._cards[movement.source]
        for card in movement.cards:
            was_face_up = cards[card] and movement.source != movement.destination
            cards[card if was_face_up else FACE_DOWN] -= 1
        if movement.hidden == cards.total():
            cards.clear()
        else:
            cards[FACE_DOWN] -= movement.hidden
        assert cards[FACE_DOWN] >= 0, movement

    def _arrive(self, movement):
        zone = movement.destination
        if zone in OUT_OF_VIEW:
            return
        cards, role = self._cards[zone], self._roles.get(zone)
        assert role != pb.ZONE_ROLE_MARK, movement
        is_others_hand = role == pb.ZONE_ROLE_HAND and zone != self._own_hand
        stays_hidden = (is_others_hand or role == pb.ZONE_ROLE_STOCK) and zone != movement.source
        for card in movement.cards:
            if role == pb.ZONE_ROLE_PILE:
                cards = self._cards[zone] = Counter({FACE_DOWN: cards.total()})
            cards[FACE_DOWN if stays_hidden else card] += 1
        cards[FACE_DOWN] += movement.hidden

    def _check(self, shown):
        expected = {
            zone.id: Counter([*zone.cards, *FACE_DOWN * zone.hidden])
            for zone in zones_of(shown)
            if zone.role != pb.ZONE_ROLE_MARK
        }
        assert not_empty(self._cards) == not_empty(expected)


def zones_of(shown):
    """Of an update or the end of a deal. The private hand comes last, to replace the public one."""
    areas = [shown.view.middle, *shown.view.seats, shown.private_view]
    return [zone for area in areas for zone in area.zones]


def not_empty(zones):
    return {zone: +cards for zone, cards in zones.items() if +cards}
