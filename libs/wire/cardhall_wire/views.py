"""Views and events."""

from collections.abc import Sequence
from functools import lru_cache

from cardhall.v1 import cards_pb2
from cardhall_games.events import Event
from cardhall_games.views import Area, Counter, View, Zone
from cardhall_wire.cards import cards_from_wire, cards_to_wire
from cardhall_wire.splicing import field

_MIDDLE, _SEATS = cards_pb2.View.MIDDLE_FIELD_NUMBER, cards_pb2.View.SEATS_FIELD_NUMBER


def area_to_wire(area: Area) -> cards_pb2.Area:
    message = cards_pb2.Area(status=area.status)
    for zone in area.zones:
        message.zones.add(
            name=zone.name,
            label=zone.label,
            cards=cards_to_wire(zone.cards),
            hidden=zone.hidden,
            seat=zone.seat,
            target=zone.target,
        )
    for counter in area.counters:
        message.counters.add(name=counter.name, label=counter.label, value=counter.value)
    return message


@lru_cache(maxsize=8192)
def area_field(number: int, area: Area) -> bytes:
    """A field that holds an area. Most are the same from one move to the next."""
    return field(number, area_to_wire(area).SerializeToString())


def view_bytes(view: View) -> bytes:
    """A serialised View."""
    stage = _stage_bytes(view.deal, view.dealer, view.phase)
    seats = [area_field(_SEATS, area) for area in view.seats]
    return b"".join([stage, area_field(_MIDDLE, view.middle), *seats])


@lru_cache(maxsize=1024)
def _stage_bytes(deal: int, dealer: int, phase: str) -> bytes:
    return cards_pb2.View(deal=deal, dealer=dealer, phase=phase).SerializeToString()


def area_from_wire(message: cards_pb2.Area) -> Area:
    return _read_area(message.SerializeToString())


@lru_cache(maxsize=4096)
def _read_area(serialised: bytes) -> Area:
    message = cards_pb2.Area.FromString(serialised)
    zones = [
        Zone(
            zone.name,
            zone.label,
            cards_from_wire(zone.cards),
            zone.hidden,
            zone.seat if zone.HasField("seat") else None,
            zone.target,
        )
        for zone in message.zones
    ]
    counters = [Counter(each.name, each.label, each.value) for each in message.counters]
    return Area(tuple(zones), tuple(counters), message.status)


def view_from_wire(message: cards_pb2.View) -> View:
    seats = tuple([area_from_wire(area) for area in message.seats])
    return View(message.deal, message.dealer, message.phase, area_from_wire(message.middle), seats)


def event_to_wire(event: Event, names: Sequence[str]) -> cards_pb2.Event:
    return cards_pb2.Event(
        kind=event.kind,
        text=event.sentence(names),
        seat=event.seat,
        cards=cards_to_wire(event.cards),
        amount=event.amount,
        target=event.target,
        secret=event.private,
    )


def event_from_wire(message: cards_pb2.Event) -> Event:
    return Event(
        message.kind,
        literally(message.text),
        message.seat if message.HasField("seat") else None,
        cards_from_wire(message.cards),
        message.amount,
        message.target,
        message.secret,
    )


def literally(text: str) -> str:
    """An event's text in which nothing stands for a player's name."""
    return text.replace("{", "{{").replace("}", "}}")
