"""Remembers what a table promised and showed, to hold its record to that at the end."""

import asyncio
import secrets
from typing import NamedTuple

import msgspec

import cardhall
from cardhall.v1.cards_pb2 import Event
from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import Reservation, Table, Update
from cardhall_cli.account import Account
from cardhall_cli.borrowed import service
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
        self._first_table = Table()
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
            if not self._first_table.id:
                self._first_table = update.table
        if not self._promise.commitment:
            self._promise = msgspec.structs.replace(
                self._promise, commitment=update.table.commitment
            )
        if self._seat and self._seat.randomness is None:
            self._disown_randomness()

    async def verdict(self) -> Verdict:
        """Checks the shuffle, once the table has ended."""
        last, promise = self._last, self._promise
        try:
            record = await self._client.record(promise.table)
        except cardhall.CardhallError as error:
            return Verdict(None, f"Shuffle not checked: {error}.")
        problem = await asyncio.to_thread(
            service("check-match"),
            record,
            commitment=promise.commitment,
            seat=last.seat if last.HasField("seat") else None,
            randomness=promise.randomness,
            seen=self._seen,
        )
        if problem and problem.is_mismatch:
            return Verdict(False, f"Shuffle NOT verified: {problem}.")
        # Otherwise a server could avoid the check by committing to an option that it never showed.
        if not _is_record_of(self._first_table, promise.table, record):
            return Verdict(False, "Shuffle NOT verified: the record is not of the table shown.")
        if problem:
            return Verdict(None, f"Shuffle not checked: {problem}.")
        if record.result != last.result:
            return Verdict(False, "Shuffle NOT verified: the record's result is not the one shown.")
        if not self._seat:
            return Verdict(True, "Shuffle verified.")
        self._file.delete()
        if promise.randomness is None and record.shuffles:
            return Verdict(True, "Shuffle verified, though this machine added nothing to it.")
        return Verdict(True, "Shuffle verified.")

    def _disown_randomness(self) -> None:
        if self._promise.randomness is not None:
            self._promise = msgspec.structs.replace(self._promise, randomness=None)
            self._file.write(self._promise)


def _is_record_of(table: Table, table_id: str, record: Record) -> bool:
    return (
        record.table == table_id
        and record.game == table.settings.game
        and record.rules_version == table.rules_version
        and record.options == table.settings.options
        and len(record.occupants) == len(table.occupants)
    )
