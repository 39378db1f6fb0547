"""The events that a table adds to those of its game."""

from cardhall_games.events import Event, who
from cardhall_games.moves import Seat
from cardhall_games.standings import Standings
from cardhall_text.text import declare
from cardhall_wire.events import literally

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

_SEATED = declare("table.seated", "{player:# sits|You sit} down.")
_LEFT = declare("table.left", "{player:# leaves|You leave}, and a bot holds the seat.")
_AWAY = declare("table.away", "{player:# is|You are} away, and a bot holds the seat.")
_RETURNED = declare("table.returned", "{player:# takes|You take} the seat back.")
_TIMED_OUT = declare("table.timed_out", "{player:# runs|You run} out of time.")
_WON = declare("table.won", "{player:# wins|You win} the match.")
_SHARED = declare("table.shared", "{players:, | and } share first place.")
_ABANDONED = declare("table.abandoned", "The match was abandoned.")
_STOPPED = declare("table.stopped", "The operator ended the match.")
_TOO_LONG = declare("table.too_long", "The match was cut short after {turns} turns.")


def seated(seat: Seat) -> Event:
    return Event("seated", _SEATED(player=who(seat)), seat)


def left(seat: Seat) -> Event:
    return Event("left", _LEFT(player=who(seat)), seat)


def away(seat: Seat) -> Event:
    return Event("away", _AWAY(player=who(seat)), seat)


def returned(seat: Seat) -> Event:
    return Event("returned", _RETURNED(player=who(seat)), seat)


def timed_out(seat: Seat) -> Event:
    return Event("timed_out", _TIMED_OUT(player=who(seat)), seat)


def chat(seat: Seat, text: str) -> Event:
    return Event(CHAT, literally(text), seat)


def won(standings: Standings) -> Event:
    winners = tuple(who(seat) for seat, place in enumerate(standings.places) if place == 1)
    text = _WON(player=winners[0]) if len(winners) == 1 else _SHARED(players=winners)
    return Event(MATCH_ENDED, text)


def abandoned() -> Event:
    return Event(MATCH_ENDED, _ABANDONED)


def stopped() -> Event:
    return Event(MATCH_ENDED, _STOPPED)


def too_long(turns: int) -> Event:
    return Event(MATCH_ENDED, _TOO_LONG(turns=f"{turns:,}"))
