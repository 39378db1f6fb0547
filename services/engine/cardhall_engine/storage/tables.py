"""Reads and writes tables, each time with one Lua script."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct
from redis.exceptions import OutOfMemoryError

from cardhall.v1.internal_pb2 import EndedMatch
from cardhall_engine.reasons import Reason
from cardhall_engine.storage.archive import ArchiveClient
from cardhall_engine.storage.log_format import dump_entry, load_entry
from cardhall_engine.table.clock import LEASE_MS, next_wake
from cardhall_engine.table.creation import TABLE_ID
from cardhall_engine.table.model import LogEntry, Table
from cardhall_engine.table.summary import describe_table, result_of
from cardhall_engine.table.transaction import Change
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_runtime.ended import ended_item, ended_key
from cardhall_runtime.errors import AnyCall, Refusal, quoted
from cardhall_runtime.formats import Format
from cardhall_runtime.leases import now_ms, release
from cardhall_runtime.packed_tables import table_keys, unpack
from cardhall_runtime.scripts import Script, ShardScript
from cardhall_runtime.settings import DAY
from cardhall_runtime.store import Store, shard_of

_CREATE, _LOAD, _COMMIT, _READ_LOG = (
    Script("cardhall_engine", name) for name in ("create", "load", "commit", "read_log")
)
_SWEEP = ShardScript("cardhall_engine", "sweep")
_MOST_IN_A_SWEEP = 100


class RequestKey(Struct, frozen=True):
    """Two short hashes: one of the caller and their request id, and one of what they asked."""

    key: bytes
    content: bytes

    @staticmethod
    def of(caller: str, request_id: str, content: str) -> "RequestKey":
        key = hashlib.blake2b(f"{caller}\n{request_id}".encode(), digest_size=12)
        return RequestKey(key.digest(), hashlib.blake2b(content.encode(), digest_size=6).digest())


class RequestResult(Struct, frozen=True, array_like=True):
    """What came of a request, kept to answer its retries."""

    content: bytes
    step: int = 0
    move: str = ""


class ArchivedTable(Table, kw_only=True):
    """An ended table that Redis has forgotten. It came from the archive, with its log."""

    log: Sequence[bytes] = ()


class Loaded(Struct, frozen=True):
    table: Table  # the known one itself, if that is still current
    result: RequestResult | None  # if the request has been carried out before
    other_engines: list[str]  # the channels of other subscribers, given only to a subscriber


class Sweep(Struct, frozen=True):
    table_ids: list[str]  # now leased to this engine
    outage_ended: int
    tables: int  # all live ones on the shard
    oldest_bot_turn: int  # when it fell due


class _Keys(NamedTuple):
    """In the order that commit.lua takes them."""

    table: str
    log: str
    requests: str
    due: str
    bots_due: str
    ended: str


TABLE = Format("table", Table)
_REQUEST_RESULT = Format("request", RequestResult)


def not_found(table_id: str) -> Refusal:
    return Reason.TABLE_NOT_FOUND("there is no table {typed}: check the id", typed=quoted(table_id))


def read_table(stored: bytes) -> Table:
    table = TABLE.load(stored)
    try:
        state_type = table.game.state_type
        if table.state is not None:
            table.state = msgspec.convert(table.state, state_type)
    except BadSetup as error:
        raise AnyCall.NEWER_DATA(error.message) from None
    except msgspec.ValidationError:
        raise AnyCall.UNREADABLE_DATA(
            "this table's cards are damaged in storage: tell the operator"
        ) from None
    return table


class TableStore:
    def __init__(
        self, store: Store, record_days: float, archive: ArchiveClient | None = None
    ) -> None:
        self._store = store
        self._archive = archive
        self._keep_ms = max(1, round(record_days * DAY * 1000))
        self.channel = f"engine:{secrets.token_hex(6)}"  # other engines publish changes here

    async def create(self, change: Change) -> Table:
        """Store a new table. If its id is taken, give the table that has it."""
        table, table_id = change.table, change.table.setup.id
        keys = _keys(table_id)
        try:
            existing = await self._store.run(
                _CREATE,
                [keys.table, keys.log, keys.due],
                table_id,
                table.version,
                TABLE.dump(table),
                dump_entry(change.entry, table.setup.game) if change.entry else b"",
                next_wake(table),
            )
        except OutOfMemoryError:
            # A full Redis refuses the script, but an earlier try may have stored the table.
            if not (existing := await self._store.redis.hget(keys.table, "table")):
                raise
        return read_table(existing) if existing else table

    async def load(
        self, table_id: str, known: Table | None, *, request: RequestKey | None, subscribe: bool
    ) -> Loaded:
        """With `subscribe`, other engines will publish the table's changes to this one."""
        keys = _keys(table_id)
        found = await self._store.run(
            _LOAD,
            [keys.table, keys.requests],
            known.version if known else "",
            request.key if request else "",
            self.channel if subscribe else "",
            now_ms(),
        )
        if not found:
            return Loaded(await self._load_archived(table_id), None, [])
        stored, result, *others = found
        table = known if known and not stored else read_table(stored)
        earlier = _REQUEST_RESULT.load(result) if result else None
        return Loaded(table, earlier, [channel.decode() for channel in others])

    async def commit(
        self, before: Table, change: Change, request: RequestKey | None, result: RequestResult
    ) -> bool:
        """False if the table is no longer `before`, or the request has been carried out."""
        table, table_id = change.table, before.setup.id
        bots_due_at = _awaited_since(table)
        committed = await self._store.run(
            _COMMIT,
            _keys(table_id),
            table_id,
            self.channel,
            now_ms(),
            before.version,
            table.version,
            TABLE.dump(table),
            dump_entry(change.entry, table.setup.game) if change.entry else b"",
            request.key if request else b"",
            _REQUEST_RESULT.dump(result),
            next_wake(table),
            bots_due_at if table.bots_due_at or before.bots_due_at else b"",
            _ended(table) if table.has_ended else b"",
            self._keep_ms,
            table.sequence - 1 if change.cuts_log else b"",
        )
        return bool(committed)

    async def report_presence(
        self, engine: str, table_id: str, seats: Iterable[int], *, wants_theirs: bool
    ) -> None:
        head = f"presence {table_id} {self.channel} {int(wants_theirs)}\n"
        await self._store.redis.publish(engine, head.encode() + bytes(seats))

    async def entries(self, table: Table, first: int, last: int) -> list[LogEntry]:
        """The log from `first` to `last`, both included, counting from 1."""
        if isinstance(table, ArchivedTable):
            stored = table.log[first - 1 : last]
        else:
            log = _keys(table.setup.id).log
            stored = await self._store.run(_READ_LOG, [log], first - 1, last - 1)
            if not stored and table.has_ended and first <= min(last, table.sequence):
                # Redis forgets an archived table's log before the rest of it.
                stored = (await self._load_archived(table.setup.id)).log[first - 1 : last]
        return [load_entry(each, table.setup.game) for each in stored]

    async def deal_so_far(self, table: Table) -> dict[int, tuple[Event, ...]]:
        """The present deal's events, private ones included, by their entry of the log."""
        if table.state is None:
            return {}
        entries = await self.entries(table, table.deal_began, table.sequence)
        deal = {at: entry.events for at, entry in enumerate(entries, table.deal_began)}
        first = deal.get(table.deal_began, ())
        if starts := [at for at, event in enumerate(first) if event.kind == DEAL_STARTED]:
            deal[table.deal_began] = first[starts[-1] :]
        return deal

    async def sweep(self, now: int) -> list[Sweep | BaseException]:
        """Lease the tables that are due. Gives each shard's answer, or its error."""
        answers = await self._store.run_on_every_shard(
            _SWEEP, ["due", "bots_due", "pulse"], now, now + LEASE_MS, _MOST_IN_A_SWEEP
        )
        return [_read_sweep(*each) if isinstance(each, list) else each for each in answers]

    async def postpone(self, table_id: str, wake_at: int) -> None:
        await self._store.redis.zadd(_keys(table_id).due, {table_id: wake_at}, xx=True)

    async def forget(self, table_id: str) -> None:
        """Stop sweeping a table that isn't there."""
        keys = _keys(table_id)
        for key in (keys.due, keys.bots_due):
            await release(self._store, key, table_id)

    async def fetch_archived(self, table_id: str) -> bytes:
        """The table as the archive has packed it."""
        is_id = TABLE_ID.fullmatch(table_id)
        if (
            self._archive
            and is_id
            and (packed := await self._archive.fetch(table_id, self.channel))
        ):
            return packed
        raise not_found(table_id)

    async def _load_archived(self, table_id: str) -> ArchivedTable:
        stored, log = unpack(await self.fetch_archived(table_id))
        return ArchivedTable(**msgspec.structs.asdict(read_table(stored)), log=log)


def _awaited_since(table: Table) -> int:
    """When a bot's turn fell due, or 0 if nobody waits for one."""
    return 0 if table.bots_due_at and table.is_deserted else table.bots_due_at


def _read_sweep(table_ids: list[bytes], *figures: int) -> Sweep:
    return Sweep([each.decode() for each in table_ids], *figures)


@lru_cache(maxsize=1024)
def _keys(table_id: str) -> _Keys:
    shard = shard_of(table_id)
    return _Keys(*table_keys(table_id), f"{shard}:due", f"{shard}:bots_due", ended_key(table_id))


def _ended(table: Table) -> bytes:
    match = EndedMatch(table=describe_table(table), result=result_of(table))
    match.end_time.FromMilliseconds(table.ended_at)
    return ended_item(match)
