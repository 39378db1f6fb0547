"""Carries out, beyond the matchmaker's own keys, what `withdraw_tokens` noted."""

import asyncio
from dataclasses import dataclass

from grpc import StatusCode

from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.entries import tables_of
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import ACCOUNTS, REVOKED
from cardhall_matchmaker.storage.chores import Chore, log_setback
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.tokens import Tokens

# Nobody can play at a table that is gone, was never made, or can't be read.
_UNPLAYABLE = (StatusCode.NOT_FOUND, StatusCode.INVALID_ARGUMENT, StatusCode.DATA_LOSS)


@dataclass(frozen=True)
class Revocations:
    hall: Hall
    tokens: Tokens
    engine: Engine
    tables: Tables

    async def carry_out(self, player_id: str) -> None:
        """Every step is safe to repeat, and the job comes round again until all are done."""

        async def revoke(tx: Transaction) -> None:
            if (hashes := await tx.get(REVOKED, player_id)) is not None:
                # Tokens go first: a table that is told looks them up again.
                for hashed in hashes:
                    await self.tokens.revoke(hashed)
                if not await self._tell_tables(tx, player_id):
                    return
                tx.remove(REVOKED, player_id)
            Chore.REVOKE_TOKENS.cancel(tx, player_id)

        await self.hall.transact(revoke)

    async def _tell_tables(self, tx: Transaction, player_id: str) -> bool:
        account = await tx.get(ACCOUNTS, player_id)
        is_gone = not account or account.banned

        async def tell(table_id: str) -> bool:
            try:
                await self.tables.made(table_id)
                await self.engine.revoke_access(table_id, player_id, vacate=is_gone)
            except Refusal as refusal:
                if refusal.code not in _UNPLAYABLE:
                    log_setback(refusal, table_id=table_id, player_id=player_id)
                    return False
            return True

        return all(await asyncio.gather(*map(tell, await tables_of(player_id).ids(self.hall))))
