"""Views, with their areas and zones."""

from functools import lru_cache

from msgspec.structs import replace

from cardhall.v1 import cards_pb2 as pb
from cardhall_games.moves import Seat
from cardhall_games.registry import AnyGame
from cardhall_games.views import HAND, Area, Counter, HandOrder, Role, View, Zone
from cardhall_wire.cards import cards_from_wire, cards_to_wire
from cardhall_wire.presentation import PLAIN, Presentation
from cardhall_wire.splicing import field

_MIDDLE, _SEATS = pb.View.MIDDLE_FIELD_NUMBER, pb.View.SEATS_FIELD_NUMBER
_ROLES = {role: pb.ZoneRole.Value(f"ZONE_ROLE_{role.name}") for role in Role}
_ROLE_BY_NUMBER = {number: role for role, number in _ROLES.items()}


def area_to_wire(area: Area, owner: Seat | None = None, how: Presentation = PLAIN) -> pb.Area:
    """`owner` is None for the middle of the table."""
    message = pb.Area(status=how.say(area.status), phrase=how.phrase(area.status))
    for zone in area.zones:
        message.zones.add(
            name=zone.name,
            label=how.say(zone.label),
            cards=cards_to_wire(zone.cards),
            hidden=zone.hidden,
            seat=zone.seat,
            target=zone.target,
            phrase=how.phrase(zone.label),
        )
    for counter in area.counters:
        label, phrase = how.say(counter.label), how.phrase(counter.label)
        message.counters.add(name=counter.name, label=label, value=counter.value, phrase=phrase)
    if how.details:
        _add_details(message, area, owner)
    return message


def _add_details(message: pb.Area, area: Area, owner: Seat | None) -> None:
    message.status_id = area.status_id
    for name, value in area.facts:
        message.facts.add(name=name, value=value)
    for sent, zone, zone_id in zip(message.zones, area.zones, area.zone_ids(owner), strict=True):
        sent.id, sent.role, sent.combination = zone_id, _ROLES[zone.known_role], zone.combination
        sent.stands_for.extend(cards_to_wire(zone.stands_for))


@lru_cache(maxsize=8192)
def area_field(
    number: int, area: Area, owner: Seat | None, how: Presentation, game_id: str
) -> bytes:
    """A field that holds an area. Most are the same from one move to the next.

    `game_id` is only a key for the cache: two games may translate the same English differently.
    """
    return field(number, area_to_wire(area, owner, how).SerializeToString())


def shown_view(game: AnyGame, state: object, how: Presentation) -> View:
    view = game.view(state)
    if not how.open_hands:
        return view
    seats = []
    for seat, area in enumerate(view.seats):
        hand = game.private_view(state, seat).cards(HAND)
        zones = [replace(z, cards=hand, hidden=0) if z.name == HAND else z for z in area.zones]
        seats.append(replace(area, zones=tuple(zones)))
    return replace(view, seats=tuple(seats))


def view_bytes(view: View, how: Presentation = PLAIN, game_id: str = "") -> bytes:
    """A serialised View."""
    stage = _stage_bytes(view.deal, view.dealer, view.phase)
    middle = area_field(_MIDDLE, view.middle, None, how, game_id)
    seats = [area_field(_SEATS, area, seat, how, game_id) for seat, area in enumerate(view.seats)]
    return b"".join([stage, middle, *seats])


@lru_cache(maxsize=1024)
def _stage_bytes(deal: int, dealer: int, phase: str) -> bytes:
    return pb.View(deal=deal, dealer=dealer, phase=phase).SerializeToString()


def hand_order_to_wire(order: HandOrder, how: Presentation) -> pb.HandOrder:
    groups = [pb.CardGroup(cards=cards_to_wire(group)) for group in order.groups]
    return pb.HandOrder(name=order.name, label=how.say(order.label), groups=groups)


def area_from_wire(message: pb.Area) -> Area:
    return _read_area(message.SerializeToString())


@lru_cache(maxsize=4096)
def _read_area(serialised: bytes) -> Area:
    message = pb.Area.FromString(serialised)
    zones = [
        Zone(
            zone.name,
            zone.label,
            cards_from_wire(zone.cards),
            zone.hidden,
            zone.seat if zone.HasField("seat") else None,
            zone.target,
            _ROLE_BY_NUMBER.get(zone.role),
            combination=zone.combination,
            stands_for=cards_from_wire(zone.stands_for),
        )
        for zone in message.zones
    ]
    counters = [Counter(each.name, each.label, each.value) for each in message.counters]
    facts = [(each.name, each.value) for each in message.facts]
    return Area(tuple(zones), tuple(counters), message.status, message.status_id, tuple(facts))


def view_from_wire(message: pb.View) -> View:
    seats = tuple([area_from_wire(area) for area in message.seats])
    return View(message.deal, message.dealer, message.phase, area_from_wire(message.middle), seats)
