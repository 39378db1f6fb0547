"""The operator's lists of all players and of banned ones, newest account first."""

import asyncio

from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.storage.hall import Hall, Shelf, Transaction
from cardhall_matchmaker.storage.listings import Listing, Page, PageRequest
from cardhall_runtime.settings import DAY

_PLAYERS = Listing("players")
_BANNED = Listing("banned-players")
# The first release stores accounts without listing them, and may run again after a rollback. So
# the lists are filled from the accounts themselves when asked for, at most once a day.
_FILLED = Shelf("filled", bool)
_FILLED_MS = DAY * 1000
_KEYS_IN_A_SCAN = 2000
_WRITES_AT_ONCE = 500


def list_account(tx: Transaction, account: Account) -> None:
    _PLAYERS.add(tx, account.created_ms, account.id)
    if account.banned:
        _BANNED.add(tx, account.created_ms, account.id)
    else:
        _BANNED.remove(tx, account.created_ms, account.id)


def unlist_account(tx: Transaction, account: Account) -> None:
    for listing in (_PLAYERS, _BANNED):
        listing.remove(tx, account.created_ms, account.id)


class Directory:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._filling: asyncio.Task[None] | None = None

    async def page(self, asked: PageRequest, *, only_banned: bool) -> Page[Account]:
        await self._fill_if_due()
        listing = _BANNED if only_banned else _PLAYERS
        return await listing.page(
            self._hall, ACCOUNTS, asked, lambda account: account.banned or not only_banned
        )

    async def count(self) -> int:
        await self._fill_if_due()
        [players] = await self._hall.run(_PLAYERS.size)
        return int(players)

    async def _fill_if_due(self) -> None:
        if not await self._hall.get(_FILLED, "players"):
            if not self._filling or self._filling.done():
                self._filling = asyncio.create_task(self._fill())
            await asyncio.shield(self._filling)  # on a large server it may outlast this call

    async def _fill(self) -> None:
        prefix = ACCOUNTS.key("")
        keys = self._hall.store.redis.scan_iter(f"{prefix}*", count=_KEYS_IN_A_SCAN)
        ids = [key.decode().removeprefix(prefix) async for key in keys]
        for start in range(0, len(ids), _WRITES_AT_ONCE):
            tx, some = Transaction(self._hall), ids[start : start + _WRITES_AT_ONCE]
            # Only adding: what was read may be out of date, and a page passes over a stale line.
            async for _, account in self._hall.readable(ACCOUNTS, some):
                if account:
                    for listing in (_PLAYERS, _BANNED) if account.banned else (_PLAYERS,):
                        listing.add(tx, account.created_ms, account.id)
            await tx.commit()
        tx = Transaction(self._hall)
        tx.put(_FILLED, "players", True, keep_ms=_FILLED_MS)
        await tx.commit()
