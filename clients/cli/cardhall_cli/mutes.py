"""Whose chat the player has hidden. The list is saved for each account, so it outlasts a match."""

from collections.abc import Iterable

import msgspec

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.table_pb2 import Table
from cardhall_cli.account import UserAccount
from cardhall_cli.saved import SavedFile


class _SavedMutes(msgspec.Struct, frozen=True):
    players: frozenset[str] = frozenset()


class Mutes:
    def __init__(self, account: UserAccount) -> None:
        server_id = account.server.about.server_id
        self._file = SavedFile(_SavedMutes, "mutes", server_id, account.player.id)
        self.player_ids = (self._file.read() or _SavedMutes()).players

    def change(self, player_ids: Iterable[str], *, muted: bool) -> None:
        """The change holds for this run even if it can't be saved."""
        apply = frozenset.union if muted else frozenset.difference
        self.player_ids = apply(self.player_ids, player_ids)
        self._file.update(_SavedMutes(), lambda old: _SavedMutes(apply(old.players, player_ids)))

    def without_muted_chat(self, events: Iterable[Event], table: Table) -> list[Event]:
        occupants = enumerate(table.occupants)
        muted = {seat for seat, occupant in occupants if occupant.player_id in self.player_ids}
        return [event for event in events if not (event.kind == "chat" and event.seat in muted)]
