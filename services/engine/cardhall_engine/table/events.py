"""The events that a table adds to those of its game."""

from cardhall_games.events import Event, who
from cardhall_games.moves import Seat
from cardhall_games.standings import Standings
from cardhall_text.text import declare
from cardhall_wire.events import literally

CHAT = "chat"
MATCH_ENDED = "match_ended"
TIMED_OUT = "timed_out"

MEANINGS = {
    "seated": "A player took their seat before the deal.",
    "left": "A player left, and a bot holds the seat.",
    "away": "A bot holds the seat of a player who never came, kept running out of time, "
    "was banned or deleted, or was found absent by the host.",
    "returned": "A player took their seat back.",
    TIMED_OUT: "A player's clock ran out; the out-of-time move follows.",
    "paused": "A player paused the table.",
    "resumed": "Play goes on after a pause.",
    "unattended": "Every player is away, and the table waits for one to come back.",
    "host_changed": "A player became the host.",
    "settings_changed": "The host turned hints, or watching by invite code, on or off.",
    "join_asked": "A late-comer asked the host for a bot's seat.",
    "join_dropped": "A late-comer was turned away, or stopped waiting.",
    "took_over": "A late-comer took over a bot's seat.",
    "took_back": "A player took back a move. What was undone is no longer among the events.",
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
_ENDED_BY_HOST = declare("table.ended_by_host", "{player:# ends|You end} the match.")
_ENDED_BY_ORGANISER = declare("table.ended_by_organiser", "An organiser ended the match.")
_GIVEN_TO_BOT = declare(
    "table.given_to_bot", "{player:# is|You are} absent, so the host lets a bot hold the seat."
)
_PAUSED = declare("table.paused", "{player:# pauses|You pause} the table.")
_RESUMED = declare("table.resumed", "{player:# ends|You end} the pause.")
_RESUMED_BY_BOTS = declare("table.resumed_by_bots", "Everyone has left, so the bots play on.")
_UNATTENDED = declare("table.unattended", "Everyone is away, so the table waits.")
_HOST_CHANGED = declare("table.host_changed", "{player:# is|You are} now the host.")
_SETTING_CHANGED = {
    ("no_hints", True): declare("table.hints_off", "{player:# turns|You turn} hints off."),
    ("no_hints", False): declare("table.hints_on", "{player:# turns|You turn} hints on."),
    ("watch_by_code", True): declare(
        "table.watching_on", "{player:# lets|You let} anyone with the invite code watch."
    ),
    ("watch_by_code", False): declare(
        "table.watching_off", "{player:# closes|You close} the table to new watchers."
    ),
}
_JOIN_ASKED = declare("table.join_asked", "{name} asks the host for a bot's seat.")
_JOIN_DROPPED = declare("table.join_dropped", "{name} is not joining.")
_TOOK_OVER = declare("table.took_over", "{player:# takes|You take} over from {name}.")
_TOOK_BACK = declare("table.took_back", "{player:# takes|You take} back a move.")


def seated(seat: Seat) -> Event:
    return Event("seated", _SEATED(player=who(seat)), seat)


def left(seat: Seat) -> Event:
    return Event("left", _LEFT(player=who(seat)), seat)


def away(seat: Seat) -> Event:
    return Event("away", _AWAY(player=who(seat)), seat)


def returned(seat: Seat) -> Event:
    return Event("returned", _RETURNED(player=who(seat)), seat)


def timed_out(seat: Seat) -> Event:
    return Event(TIMED_OUT, _TIMED_OUT(player=who(seat)), seat)


def seat_given_to_bot(seat: Seat) -> Event:
    return Event("away", _GIVEN_TO_BOT(player=who(seat)), seat)


def paused(seat: Seat) -> Event:
    return Event("paused", _PAUSED(player=who(seat)), seat)


def resumed(seat: Seat | None) -> Event:
    return Event("resumed", _RESUMED_BY_BOTS if seat is None else _RESUMED(player=who(seat)), seat)


def unattended() -> Event:
    return Event("unattended", _UNATTENDED)


def host_changed(seat: Seat) -> Event:
    return Event("host_changed", _HOST_CHANGED(player=who(seat)), seat)


def setting_changed(seat: Seat, name: str, value: bool) -> Event:
    return Event("settings_changed", _SETTING_CHANGED[name, value](player=who(seat)), seat)


def join_asked(name: str) -> Event:
    return Event("join_asked", _JOIN_ASKED(name=name))


def join_dropped(name: str) -> Event:
    return Event("join_dropped", _JOIN_DROPPED(name=name))


def took_over(seat: Seat, bots_name: str) -> Event:
    return Event("took_over", _TOOK_OVER(player=who(seat), name=bots_name), seat)


def took_back(seat: Seat) -> Event:
    return Event("took_back", _TOOK_BACK(player=who(seat)), seat)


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


def ended_by_organiser() -> Event:
    return Event(MATCH_ENDED, _ENDED_BY_ORGANISER)


def ended_by_host(seat: Seat) -> Event:
    return Event(MATCH_ENDED, _ENDED_BY_HOST(player=who(seat)), seat)


def too_long(turns: int) -> Event:
    return Event(MATCH_ENDED, _TOO_LONG(turns=f"{turns:,}"))
