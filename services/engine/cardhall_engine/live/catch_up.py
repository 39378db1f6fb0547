"""Brings viewers from where they are to where the table is."""

import re
from collections.abc import Sequence

from cardhall.v1.table_pb2 import Update
from cardhall_engine.live.viewer import Viewer
from cardhall_engine.picture import News, Picture
from cardhall_engine.storage import Storage
from cardhall_engine.table.events import of_last_deal
from cardhall_engine.table.model import Entry, Table
from cardhall_games.events import Event

_CURSOR = re.compile(r"([1-9][0-9]{0,8})-([0-9a-f]+)")
_MOST_ENTRIES_TO_CATCH_UP = 1000


async def entries_after(cursor: str, table: Table, storage: Storage) -> list[Entry] | None:
    """What a viewer at `cursor` has missed, or None if the table didn't come that way."""
    if cursor == table.cursor:
        return []
    match = _CURSOR.fullmatch(cursor)
    if not match or not 0 < table.sequence - int(match[1]) <= _MOST_ENTRIES_TO_CATCH_UP:
        return None
    entries = await storage.entries(table.setup.id, int(match[1]), table.sequence)
    if entries and (entries[0].tag, entries[-1].tag) == (match[2], table.entry_tag):
        return entries[1:]
    return None


async def this_deal(table: Table, storage: Storage) -> list[Event]:
    if table.state is None:
        return []
    return of_last_deal(await storage.entries(table.setup.id, table.deal_began, table.sequence))


def show_entries(viewers: Sequence[Viewer], table: Table, entries: list[Entry]) -> None:
    """One update an entry. The log keeps no views, so only the last has one."""
    for sequence, entry in enumerate(entries[:-1], table.sequence - len(entries) + 1):
        head = Update(sequence=sequence, cursor=f"{sequence}-{entry.tag}").SerializeToString()
        news = News(entry.events, table)
        for viewer in viewers:
            viewer.show(head + news.for_viewer(viewer.lens))
    show_picture(viewers, table, Picture(table, entries[-1].events if entries else ()))


def show_picture(viewers: Sequence[Viewer], table: Table, picture: Picture) -> None:
    for viewer in viewers:
        viewer.show(picture.serialised(viewer.lens))
        if table.has_ended:
            viewer.finish()
