"""Remembers what a table promised and showed, to hold its record to that at the end."""

import asyncio
import secrets
from typing import NamedTuple

import msgspec

import cardhall
from cardhall.v1.cards_pb2 import Event
from cardhall.v1.table_pb2 import Reservation, Update
from cardhall_cli.account import Account
from cardhall_cli.borrowed import installed_games, service
from cardhall_cli.saved import SavedFile


class Promise(msgspec.Struct, frozen=True):
    table: str
    commitment: str
    randomness: str | None  # None if this machine added none that counted


class Verdict(NamedTuple):
    verified: bool | None  # None if it could not be checked
    text: str


class Witness:
    """Show it every update with `see`. A player's witness also takes the seat, with `sit`."""

    def __init__(self, client: cardhall.AsyncClient, account: Account, table_id: str) -> None:
        self._client = client
        server_id = account.server.about.server_id
        self._file = SavedFile(Promise, "seats", server_id, account.player.id, table_id)
        self._promise = Promise(table_id, "", None)
        self._seat: cardhall.AsyncSeat | None = None
        self._seen: list[Event] = []
        self._last = Update()

    async def sit(self, commitment: str, *, legal_moves: bool = True) -> cardhall.AsyncSeat:
        """The promise is saved first, so that it outlasts a crash and holds after `resume`."""
        table_id = self._promise.table
        with self._file.locked():
            saved = self._file.read()
            self._promise = saved or Promise(table_id, commitment, secrets.token_hex(16))
            if not saved:
                self._file.write(self._promise)
        self._seat = seat = await self._client.sit(
            Reservation(table_id=table_id, commitment=self._promise.commitment),
            legal_moves=legal_moves,
            randomness=self._promise.randomness,
        )
        if not saved and seat.update.table.occupants[seat.update.seat].seated:
            self._disown_randomness()  # the seat was first taken somewhere else
        return seat

    def see(self, update: Update) -> None:
        self._seen += update.events
        if update.HasField("table"):
            self._last = update
        if not self._promise.commitment:
            self._promise = msgspec.structs.replace(
                self._promise, commitment=update.table.commitment
            )
        if self._seat and self._seat.randomness is None:
            self._disown_randomness()

    async def verdict(self) -> Verdict:
        """Checks the shuffle, once the table has ended."""
        last, (table_id, commitment, randomness) = (
            self._last,
            msgspec.structs.astuple(self._promise),
        )
        if last.table.settings.game not in installed_games():
            return Verdict(None, "Shuffle not checked: this game is not installed here.")
        try:
            record = await self._client.record(table_id)
        except cardhall.CardhallError as error:
            return Verdict(None, f"Shuffle not checked: {error}.")
        mismatch = await asyncio.to_thread(
            service("check-match"),
            record,
            commitment=commitment,
            seat=last.seat if last.HasField("seat") else None,
            randomness=randomness,
            seen=self._seen,
        )
        if not mismatch and (record.table, record.result) != (table_id, last.result):
            mismatch = "the record is not of the table and the result that were shown"
        if mismatch:
            return Verdict(False, f"Shuffle NOT verified: {mismatch}.")
        if not self._seat:
            return Verdict(True, "Shuffle verified.")
        self._file.delete()
        if randomness is None and record.shuffles:
            return Verdict(True, "Shuffle verified, though this machine added nothing to it.")
        return Verdict(True, "Shuffle verified.")

    def _disown_randomness(self) -> None:
        if self._promise.randomness is not None:
            self._promise = msgspec.structs.replace(self._promise, randomness=None)
            self._file.write(self._promise)
