"""The operator's lists of all players and of banned ones, newest account first."""

import asyncio

from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.storage.indexes import PageRequest, SortedIndex
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.settings import DAY

_PLAYERS = SortedIndex("players")
_BANNED = SortedIndex("banned-players")
# The first release doesn't add accounts to these indexes, and may run again after a rollback. So
# they are filled from a scan of the accounts when they are read, at most once a day.
_FILLED = Collection("filled", bool)


def list_account(tx: Transaction, account: Account) -> None:
    _PLAYERS.add(tx, account.created_ms, account.id)
    if account.banned:
        _BANNED.add(tx, account.created_ms, account.id)
    else:
        _BANNED.remove(tx, account.created_ms, account.id)


def unlist_account(tx: Transaction, account: Account) -> None:
    for index in (_PLAYERS, _BANNED):
        index.remove(tx, account.created_ms, account.id)


class PlayerDirectory:
    def __init__(self, store: MatchmakerStore) -> None:
        self._store = store
        self._filling: asyncio.Task[None] | None = None

    async def page(self, asked: PageRequest, *, only_banned: bool) -> tuple[list[Account], str]:
        await self._fill_if_due()
        index = _BANNED if only_banned else _PLAYERS
        return await index.page(
            self._store, ACCOUNTS, asked, lambda account: account.banned or not only_banned
        )

    async def count(self) -> int:
        await self._fill_if_due()
        [players] = await self._store.run(_PLAYERS.size)
        return int(players)

    async def _fill_if_due(self) -> None:
        if not await self._store.get(_FILLED, "players"):
            if not self._filling or self._filling.done():
                self._filling = asyncio.create_task(self._fill())
            await asyncio.shield(self._filling)  # a long scan continues if this call is cancelled

    async def _fill(self) -> None:
        async for accounts in self._store.scan(ACCOUNTS):
            tx = Transaction(self._store)
            # Never remove: the scan may be out of date. A page skips ids that no longer belong.
            for account in accounts:
                _PLAYERS.add(tx, account.created_ms, account.id)
                if account.banned:
                    _BANNED.add(tx, account.created_ms, account.id)
            await tx.commit()
        await self._store.set_flag(_FILLED, "players", keep_ms=DAY * 1000)
