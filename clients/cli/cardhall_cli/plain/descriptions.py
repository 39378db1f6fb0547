"""The table in words, for any game."""

from collections.abc import Iterator

from cardhall.v1.cards_pb2 import Area, Choice, Prompt, Zone
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import Table, Update
from cardhall_cli.durations import duration
from cardhall_cli.hosting import has_hints
from cardhall_cli.seats import awaited_seats, own_seat
from cardhall_cli.text import applicable, counted
from cardhall_cli.wording import CUT_SHORT, label_for, name_of, ordinal


def table_lines(update: Update) -> list[str]:
    """What everyone can see."""
    table, middle = update.table, update.view.middle
    if not update.HasField("view"):
        return ["Nothing has been dealt yet."]
    lines = [
        f"{_seat_name(update, seat)}: {'; '.join(_parts(area, table))}"
        for seat, area in enumerate(update.view.seats)
    ]
    lines += [_zone(zone, table) for zone in middle.zones]
    lines += filter(None, ["; ".join(_figures(middle))])
    return [f"  {line}" for line in lines]


def waiting_lines(update: Update) -> list[str]:
    """Names the other people, if any, that the table waits for. Bots are quick, so are left out."""
    occupants, dealt = update.table.occupants, update.HasField("view")
    if own_seat(update) in (seats := awaited_seats(update)) or update.table.paused:
        return []
    people = [occupants[seat] for seat in seats if occupants[seat].player_id]
    names = ", ".join(each.name for each in people if not each.away)
    return [f"Waiting for {names}{'' if dealt else ' to sit down'}."] if names else []


def hand_lines(update: Update) -> list[str]:
    """What only the player can see."""
    if not update.private_view.zones:
        return []
    hand, *others = update.private_view.zones
    notes = [*(_zone(zone, update.table) for zone in others), *_figures(update.private_view)]
    lines = [f"Your hand: {' '.join(hand.cards) or 'empty'}", "; ".join(notes)]
    return [f"  {line}" for line in lines if line]


def prompt_lines(update: Update, prompt: Prompt, game: Game, age: float = 0) -> list[str]:
    """`age` is the number of seconds since the update arrived."""
    seconds_left = max(int(update.time_left_ms / 1000 - age), 0)
    clock = f" ({duration(seconds_left)})" if update.HasField("time_left_ms") else ""
    choices = ", ".join(_choice(choice, game) for choice in prompt.choices)
    aids = "hint, moves or help" if has_hints(update.table) else "moves or help"
    return [f"Your turn{clock}. {prompt.text}", f"Type: {choices}. Stuck? Type {aids}."]


def standings_lines(update: Update, game: Game) -> list[str]:
    result, status = update.result, update.table.status
    lines = [f"The match was {CUT_SHORT[status]}." if status in CUT_SHORT else "Final standings:"]
    for seat in sorted(range(len(result.places)), key=result.places.__getitem__):
        figures = [f"{result.totals[seat]} {label_for(game, game.total_unit)}"]
        figures += [
            f"{tally.values[seat]} {label_for(game, tally.name)}" for tally in result.tallies
        ]
        place = ordinal(result.places[seat])
        lines.append(f"  {place} {_seat_name(update, seat)}: {', '.join(figures)}")
    return lines


def _seat_name(update: Update, seat: int) -> str:
    occupant = update.table.occupants[seat]
    marks = applicable({"you": seat == own_seat(update), "a bot is playing": occupant.away})
    return f"{name_of(occupant)} ({', '.join(marks)})" if marks else name_of(occupant)


def _parts(area: Area, table: Table) -> Iterator[str]:
    for zone in area.zones:
        face_down_hand = zone.name == "hand" and not zone.cards
        yield counted(zone.hidden, "card") if face_down_hand else _zone(zone, table)
    yield from _figures(area)


def _figures(area: Area) -> Iterator[str]:
    yield from (f"{counter.label} {counter.value}" for counter in area.counters)
    if area.status:
        yield area.status


def _zone(zone: Zone, table: Table) -> str:
    number = f"[{zone.target}] " if zone.target else ""
    owner = f" ({table.occupants[zone.seat].name})" if zone.HasField("seat") else ""
    cards = " ".join(zone.cards)
    if zone.hidden:
        cards = f"{cards} ({zone.hidden} more hidden)" if cards else counted(zone.hidden, "card")
    return f"{number}{zone.label}{owner}: {cards or 'none'}"


def _choice(choice: Choice, game: Game) -> str:
    """How to type the move, such as "raise AMOUNT (10 to 190)"."""
    verb = next((verb for verb in game.verbs if verb.name == choice.verb), None)
    words = [choice.verb]
    if choice.group_sizes:
        words.append("CARDS / CARDS ..." if len(choice.group_sizes) > 1 else "CARDS")
    elif choice.max_cards:
        words.append("CARD" if choice.max_cards == 1 else "CARDS")
    if choice.max_amount:
        words.append(f"AMOUNT ({choice.min_amount} to {choice.max_amount})")
    if verb and verb.takes_target:
        words.append(f"to {'|'.join(map(str, choice.targets))}")
    if verb and verb.modifiers:
        words.append(f"[{'|'.join(verb.modifiers)}]")
    if verb and (len(choice.group_sizes) > 1 or verb.takes_target):
        words.append(f"(as in {verb.example})")
    if len(words) == 1 and choice.label != choice.verb:
        words.append(f"({choice.price or choice.label})")
    return " ".join(words)
