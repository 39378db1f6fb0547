"""Remembers what a table committed to and showed, and checks its record against that."""

import asyncio
import secrets
from typing import NamedTuple

import msgspec

import cardhall
from cardhall.v1.cards_pb2 import Event, Extras
from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import Reservation, Table, Update
from cardhall_cli.account import UserAccount
from cardhall_cli.entry_points import load_service
from cardhall_cli.failures import Failure
from cardhall_cli.saved import SavedFile
from cardhall_cli.seats import own_seat
from cardhall_cli.servers import Server


class SavedCommitment(msgspec.Struct, frozen=True):
    table: str
    commitment: str
    randomness: str | None  # None if the seed has nothing from this machine


class CheckResult(NamedTuple):
    verified: bool | None  # None if it could not be checked
    text: str


class NotVerified(Failure):
    def __init__(self, server: Server, table_id: str) -> None:
        export = server.command("export", table_id)
        super().__init__(f"a match could not be verified; keep its record with: {export}")


class ShuffleChecker:
    """Pass every update to `see`, and call `check` at the end. A player sits through `sit`."""

    def __init__(self, client: cardhall.AsyncClient, account: UserAccount, table_id: str) -> None:
        self._client = client
        server_id = account.server.about.server_id
        self._file = SavedFile(SavedCommitment, "seats", server_id, account.player.id, table_id)
        self._committed = SavedCommitment(table_id, "", None)
        self._seat: cardhall.AsyncSeat | None = None
        self._seen: list[Event] = []
        self._first_table = Table()
        self._last = Update()

    async def sit(
        self, commitment: str, *, legal_moves: bool = True, extras: Extras | None = None
    ) -> cardhall.AsyncSeat:
        """Saves the commitment before sitting, so that `resume` after a crash still has it."""
        table_id = self._committed.table
        with self._file.locked():
            saved = self._file.read()
            self._committed = saved or SavedCommitment(table_id, commitment, secrets.token_hex(16))
            if not saved:
                self._file.write(self._committed)
        self._seat = seat = await self._client.sit(
            Reservation(table_id=table_id, commitment=self._committed.commitment),
            legal_moves=legal_moves,
            extras=extras,
            randomness=self._committed.randomness,
        )
        if not saved and seat.update.table.occupants[seat.update.seat].seated:
            self._forget_randomness()  # the player first sat down from another machine
        return seat

    def see(self, update: Update) -> None:
        self._seen += update.events
        if update.HasField("table"):
            self._last = update
            if not self._first_table.id:
                self._first_table = update.table
        if not self._committed.commitment:
            self._committed = msgspec.structs.replace(
                self._committed, commitment=update.table.commitment
            )
        if self._seat and self._seat.randomness is None:
            self._forget_randomness()

    async def check(self) -> CheckResult:
        """Checks the shuffle, once the table has ended."""
        last, committed = self._last, self._committed
        try:
            record = await self._client.record(committed.table)
        except cardhall.CardhallError as error:
            return CheckResult(None, f"Shuffle not checked: {error}.")
        problem = await asyncio.to_thread(
            load_service("check-match"),
            record,
            commitment=committed.commitment,
            seat=own_seat(last),
            randomness=committed.randomness,
            seen=self._seen,
        )
        if problem and problem.is_mismatch:
            return CheckResult(False, f"Shuffle NOT verified: {problem}.")
        # Otherwise a server could avoid the check by committing to an option that it never showed.
        if not _is_record_of(self._first_table, committed.table, record):
            return CheckResult(False, "Shuffle NOT verified: the record is not of the table shown.")
        if problem:
            return CheckResult(None, f"Shuffle not checked: {problem}.")
        if record.result != last.result:
            return CheckResult(False, "Shuffle NOT verified: the record has another result.")
        if not self._seat:
            return CheckResult(True, "Shuffle verified.")
        self._file.delete()
        if committed.randomness is None and record.shuffles:
            return CheckResult(True, "Shuffle verified, though this machine added nothing to it.")
        return CheckResult(True, "Shuffle verified.")

    def _forget_randomness(self) -> None:
        if self._committed.randomness is not None:
            self._committed = msgspec.structs.replace(self._committed, randomness=None)
            self._file.write(self._committed)


def _is_record_of(table: Table, table_id: str, record: Record) -> bool:
    return (
        record.table == table_id
        and record.game == table.settings.game
        and record.rules_version == table.rules_version
        and record.options == table.settings.options
        and len(record.occupants) == len(table.occupants)
    )
