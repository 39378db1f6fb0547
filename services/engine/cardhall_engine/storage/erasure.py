"""Takes a deleted player out of an archived table. Its cards and moves stay as they were."""

from msgspec.structs import replace

from cardhall_engine.storage.log_format import dump_entry, load_entry
from cardhall_engine.storage.tables import TABLE
from cardhall_engine.table import events
from cardhall_games.events import Event
from cardhall_runtime.packed_tables import pack, unpack
from cardhall_text.text import Text

_NAMING_AN_ASKER = {"join_asked": events.join_asked, "join_dropped": events.join_dropped}
_KINDS_TO_EDIT = [kind.encode() for kind in (events.CHAT, *_NAMING_AN_ASKER)]


def erase_player(packed: bytes, player_id: str, new_id: str, new_name: str) -> bytes:
    """Their id and name are replaced, and their chat goes. It needs no game's rules."""
    stored, log = unpack(packed)
    table = TABLE.load(stored)
    seat, has_asked = table.seat_of(player_id), player_id in table.hosting.askers

    def others(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([each for each in ids if each != player_id])

    table.setup = replace(table.setup, excluded=others(table.setup.excluded))
    table.hosting = replace(table.hosting, askers=others(table.hosting.askers))
    table.seats = tuple(
        replace(each, player_id=new_id, name=new_name) if at == seat else each
        for at, each in enumerate(table.seats)
    )

    def edited(event: Event) -> Event:
        # These events have a name but no id, so only the names of those who got a seat can stay.
        if has_asked and event.kind in _NAMING_AN_ASKER and _name_in(event) not in table.names:
            return _NAMING_AN_ASKER[event.kind](new_name)
        return event

    for position, line in enumerate(log):
        if any(kind in line for kind in _KINDS_TO_EDIT):  # far quicker than decoding each
            entry = load_entry(line, table.setup.game)
            kept = (each for each in entry.events if (each.kind, each.seat) != (events.CHAT, seat))
            entry = replace(entry, events=tuple(map(edited, kept)))
            log[position] = dump_entry(entry, table.setup.game)
    return pack(TABLE.dump(table), log)


def _name_in(event: Event) -> object:
    return event.text.arguments.get("name") if isinstance(event.text, Text) else None
