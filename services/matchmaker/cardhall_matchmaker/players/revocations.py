"""Revokes tokens, and tells the engine at each of the player's tables."""

import asyncio
from dataclasses import dataclass

from grpc import StatusCode

from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import tables_of
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.storage.jobs import LEASE_MS, Job, log_failure
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.tokens import Tokens

# Nobody can play at a table that is gone, was never made, or can't be read.
_UNPLAYABLE = (StatusCode.NOT_FOUND, StatusCode.INVALID_ARGUMENT, StatusCode.DATA_LOSS)
# By player, the hashes of tokens that are yet to be revoked. Tokens have other hash tags, so a
# transaction can't delete them itself.
_PENDING = Collection("revoked", list[str])


async def schedule_revocation(tx: Transaction, account: Account, hashes: list[str]) -> None:
    """Queue tokens to be revoked. Call `Revocations.revoke_pending` after the commit.

    An empty list is queued too, since a banned player with no tokens may still hold seats.
    """
    tx.put(_PENDING, account.id, [*(await tx.get(_PENDING, account.id) or ()), *hashes])
    Job.REVOKE_TOKENS.schedule(tx, account.id, after_ms=LEASE_MS)
    account.tokens = [each for each in account.tokens if each not in hashes]


@dataclass(frozen=True)
class Revocations:
    store: MatchmakerStore
    tokens: Tokens
    engine: EngineClient
    tables: Tables

    async def revoke_pending(self, player_id: str) -> None:
        """Every step is safe to repeat, and the job runs again until all are done."""

        async def revoke(tx: Transaction) -> None:
            if (hashes := await tx.get(_PENDING, player_id)) is not None:
                # Tokens go first, because an engine looks them up again when it is told.
                for hashed in hashes:
                    await self.tokens.revoke(hashed)
                if not await self._revoke_at_tables(tx, player_id):
                    return
                tx.remove(_PENDING, player_id)
            Job.REVOKE_TOKENS.cancel(tx, player_id)

        await self.store.transact(revoke)

    async def _revoke_at_tables(self, tx: Transaction, player_id: str) -> bool:
        account = await tx.get(ACCOUNTS, player_id)
        is_gone = not account or account.banned

        async def revoke_at_table(table_id: str) -> bool:
            try:
                await self.tables.ensure_created(table_id)
                await self.engine.revoke_access(table_id, player_id, vacate=is_gone)
            except Refusal as refusal:
                if refusal.code not in _UNPLAYABLE:
                    log_failure(refusal, table_id=table_id, player_id=player_id)
                    return False
            return True

        return all(
            await asyncio.gather(*map(revoke_at_table, await tables_of(player_id).ids(self.store)))
        )
