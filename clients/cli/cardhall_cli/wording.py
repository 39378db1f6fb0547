"""Sentences that every front end uses. They hold a server's text: pass them through `safe`."""

from urllib.parse import urlsplit

import cardhall
from cardhall.v1.cards_pb2 import Event
from cardhall.v1.games_pb2 import Game, GetGameResponse
from cardhall.v1.matches_pb2 import RatingChange
from cardhall.v1.play_pb2 import HintedMove
from cardhall.v1.queue_pb2 import Ticket
from cardhall.v1.table_pb2 import Occupant, Table, TableSettings, TableStatus
from cardhall_cli.durations import duration
from cardhall_cli.servers import Server
from cardhall_cli.text import applicable

GONE = "(deleted)"  # in place of the name of a player who has deleted their account
CUT_SHORT = {
    TableStatus.TABLE_STATUS_ABANDONED: "abandoned",
    TableStatus.TABLE_STATUS_STOPPED: "ended early",
}


def is_free(occupant: Occupant) -> bool:
    return not (occupant.player_id or occupant.bot_level)


def name_of(occupant: Occupant) -> str:
    """A bot's name is followed by its level, or by "(bot)" if a player runs it."""
    if occupant.bot_level:
        level = occupant.bot_level
        return f"{occupant.name} ({level})" if occupant.name else f"a bot ({level})"
    return f"{occupant.name} (bot)" if occupant.bot else occupant.name


def sentence_for(event: Event, table: Table) -> str:
    """Chat always begins with its speaker's name, so that it can't be taken for an event."""
    if event.kind != "chat":
        return event.text
    known = 0 <= event.seat < len(table.occupants)
    words = " ".join(event.text.split())  # a run of spaces could push words onto a new line
    return f"{table.occupants[event.seat].name if known else 'Someone'} says: {words}"


def label_for(game: Game, name: str) -> str:
    """What to call the game's unit, or one of its options, choices, modifiers or tallies."""
    return game.labels.get(name) or name.replace("_", " ")


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def rating_moved(change: RatingChange) -> str:
    return f"{change.before} to {change.after} ({change.after - change.before:+})"


def settings_line(game: Game, settings: TableSettings) -> str:
    parts = [f"{game.name} for {settings.players}"]
    changed = cardhall.changed_options(game, settings.options)
    parts += [
        f"{option.name}={changed[option.name]}"
        for option in game.options
        if option.default_value and option.name in changed
    ]
    if settings.HasField("turn_seconds"):
        clock = settings.turn_seconds
        parts.append(f"{duration(clock)} a move" if clock else "no clock")
    parts += applicable(
        {"no hints": settings.no_hints, "friends may watch": settings.watch_by_code}
    )
    return ", ".join(parts)


def table_rules(game: GetGameResponse) -> str:
    """In Markdown, the rules of the table that was asked about, and then the game's whole page."""
    points = "".join(f"- {rule}\n" for rule in game.rules_in_play)
    return f"# At this table\n\n{points}\n{game.rules_page}" if points else game.rules_page


def queue_progress(ticket: Ticket) -> str:
    waited = ticket.waited_ms // 1000
    progress = f"Waited {waited} s; {ticket.waiting} in the queue for a table of {ticket.players}"
    if not ticket.HasField("bots_after_seconds"):
        return f"{progress}."
    return f"{progress}; bots fill it in {max(ticket.bots_after_seconds - waited, 0)} s."


def invitation(server: Server, code: str) -> list[str]:
    """The lines that tell a host how friends can join."""
    join = server.command("join", code, for_a_friend=True)
    link = server.link(f"/join/{code}")
    by_link = [f"or opens {link}"] if link else []
    if not server.is_on_this_machine:
        return [f"The invite code is {code}. A friend joins with:", f"  {join}", *by_link]
    here = [
        f"The invite code is {code}. A friend at this computer joins with:",
        f"  {join} --profile friend",
    ]
    if _opens_elsewhere(link):
        return [*here, f"A friend elsewhere opens {link}", "or gives that host to --server."]
    here += by_link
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
        *([] if link else [f"or opens http://THIS-COMPUTER:8080/join/{code}"]),
    ]


def tournament_invitation(server: Server, code: str) -> list[str]:
    join = server.command("tournament", "join", code, for_a_friend=True)
    link = server.link(f"/tournament/{code}")
    lines = [f"The code is {code}. A player enters with:", f"  {join}"]
    lines += ["or opens:", f"  {link}"] if link else []
    if server.is_on_this_machine and not _opens_elsewhere(link):
        again = server.command("tournament", "invite", code)
        lines += [
            "That works only at this computer, where each player adds --profile NAME.",
            "For phones and other computers, run cardhall serve --host 0.0.0.0, and then:",
            f"  {again}",
        ]
    elif server.is_on_this_machine:
        lines.append("In a terminal elsewhere, a player gives that host to --server.")
    return lines


def _opens_elsewhere(link: str) -> bool:
    return bool(link) and urlsplit(link).hostname not in ("localhost", "127.0.0.1", "::1")


def how_to_resume(server: Server, table_id: str) -> str:
    return f"to carry on, run: {server.command('resume', table_id)}"


def hint_remarks(hinted: HintedMove) -> str:
    return "; ".join(filter(None, [hinted.outlook, hinted.reason]))
