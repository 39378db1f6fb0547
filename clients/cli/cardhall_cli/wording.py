"""Sentences that every front end uses. They hold a server's text: pass them through `safe`."""

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.matches_pb2 import RatingChange
from cardhall.v1.queue_pb2 import Ticket
from cardhall.v1.table_pb2 import TABLE_STATUS_ABANDONED, TABLE_STATUS_STOPPED, Occupant, Table
from cardhall_cli.servers import Server

CUT_SHORT = {
    TABLE_STATUS_ABANDONED: "abandoned",
    TABLE_STATUS_STOPPED: "ended by the operator",
}


def is_free(occupant: Occupant) -> bool:
    return not (occupant.player_id or occupant.bot_level)


def name_of(occupant: Occupant) -> str:
    """With a mark on a program, which no player's name can hide."""
    if occupant.bot_level:
        level = occupant.bot_level
        return f"{occupant.name} ({level})" if occupant.name else f"a bot ({level})"
    return f"{occupant.name} (bot)" if occupant.bot else occupant.name


def sentence_for(event: Event, table: Table) -> str:
    """Chat is always put in its speaker's mouth, so that it can't pass for the table's words."""
    if event.kind != "chat":
        return event.text
    known = 0 <= event.seat < len(table.occupants)
    words = " ".join(event.text.split())  # a run of spaces could push words onto a new line
    return f"{table.occupants[event.seat].name if known else 'Someone'} says: {words}"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def rating_moved(change: RatingChange) -> str:
    return f"{change.before} to {change.after} ({change.after - change.before:+})"


def queue_progress(ticket: Ticket) -> str:
    waited = ticket.waited_ms // 1000
    progress = f"Waited {waited} s; {ticket.waiting} in the queue for a table of {ticket.players}"
    if not ticket.HasField("bots_after_seconds"):
        return f"{progress}."
    return f"{progress}; bots fill it in {max(ticket.bots_after_seconds - waited, 0)} s."


def invitation(server: Server, code: str) -> list[str]:
    """What a host passes on."""
    join = server.command("join", code, for_a_friend=True)
    if not server.is_on_this_machine:
        return [f"The invite code is {code}. A friend joins with:", f"  {join}"]
    here = [
        f"The invite code is {code}. A friend at this computer joins with:",
        f"  {join} --profile friend",
    ]
    if server.destination.server:
        return [
            *here,
            "A friend elsewhere gives this computer's name as the server's. For that,",
            "cardhall serve needs --host 0.0.0.0.",
        ]
    return [
        *here,
        "To let other computers in, keep this running:",
        "  cardhall serve --host 0.0.0.0",
        "and a friend there joins with:",
        f"  cardhall join {code} --server THIS-COMPUTER:50051",
    ]


def how_to_resume(server: Server, table_id: str) -> str:
    return f"to carry on, run: {server.command('resume', table_id)}"
