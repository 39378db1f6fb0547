"""The events that a table adds to those of its game."""

from collections.abc import Iterable, Sequence

from cardhall_engine.table.model import Entry
from cardhall_games.events import DEAL_STARTED, Event, who
from cardhall_games.moves import Seat
from cardhall_games.standings import Standings
from cardhall_wire.views import literally

CHAT = "chat"
MATCH_ENDED = "match_ended"

MEANINGS = {
    "seated": "A player took their seat before the deal.",
    "left": "A player left, and a bot holds the seat.",
    "away": "A bot holds the seat of a player who never came, kept running out of time, "
    "or was banned or deleted.",
    "returned": "A player took their seat back.",
    "timed_out": "A player's clock ran out; the out-of-time move follows.",
    CHAT: "A player's own words. Spectators don't get it.",
    MATCH_ENDED: "The table has ended; the update has the result.",
}


def seated(seat: Seat) -> Event:
    return Event("seated", f"{who(seat)} sits down.", seat)


def left(seat: Seat) -> Event:
    return Event("left", f"{who(seat)} leaves, and a bot holds the seat.", seat)


def away(seat: Seat) -> Event:
    return Event("away", f"{who(seat)} is away, and a bot holds the seat.", seat)


def returned(seat: Seat) -> Event:
    return Event("returned", f"{who(seat)} takes the seat back.", seat)


def timed_out(seat: Seat) -> Event:
    return Event("timed_out", f"{who(seat)} runs out of time.", seat)


def chat(seat: Seat, text: str) -> Event:
    return Event(CHAT, literally(text), seat)


def won(standings: Standings) -> Event:
    *others, last = [who(seat) for seat, place in enumerate(standings.places) if place == 1]
    if others:
        return Event(MATCH_ENDED, f"{', '.join(others)} and {last} share first place.")
    return Event(MATCH_ENDED, f"{last} wins the match.")


def cut_short(why: str) -> Event:
    return Event(MATCH_ENDED, why)


def seen_by(viewer: Seat | None, events: Iterable[Event]) -> list[Event]:
    """The one filter that every event passes on its way out."""
    if viewer is None:
        return [event for event in events if not event.private and event.kind != CHAT]
    return [event for event in events if event.is_seen_by(viewer)]


def of_last_deal(entries: Sequence[Entry]) -> list[Event]:
    events = [event for entry in entries for event in entry.events]
    starts = [position for position, event in enumerate(events) if event.kind == DEAL_STARTED]
    return events[starts[-1] :] if starts else events
