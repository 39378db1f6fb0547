"""Takes ended matches from the engine's queue, and enters each in histories and ratings once."""

import asyncio

from cardhall.v1.internal_pb2 import EndedMatch
from cardhall.v1.matches_pb2 import Match
from cardhall_matchmaker.matches.entries import MATCHES, Entry, history_of, leaderboard, unlist
from cardhall_matchmaker.matches.ratings import Skill, rate_table
from cardhall_matchmaker.matches.tables import stop_planning
from cardhall_matchmaker.metrics import MATCHES_SETTLED
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.storage.chores import log_setback
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_runtime.ended import claim_ended, settle_ended
from cardhall_runtime.logs import log
from cardhall_runtime.settings import DAY


class Settler:
    def __init__(self, hall: Hall, record_days: float) -> None:
        self._hall = hall
        self._keep_ms = max(1, round(record_days * DAY * 1000))

    async def settle_all(self) -> None:
        await asyncio.gather(*(self._take(*each) for each in await claim_ended(self._hall.store)))

    async def settle(self, ended: EndedMatch) -> None:
        """Settling a match again changes nothing."""
        if match := await self._hall.transact(lambda tx: self._enter(tx, ended)):
            table, rated = match.table, bool(match.rating_changes)
            MATCHES_SETTLED.labels(table.settings.game, str(rated).lower()).inc()
            log.info("match settled", table_id=table.id, rated=rated)

    async def _take(self, ended: EndedMatch, item: bytes) -> None:
        try:
            await self.settle(ended)
            await settle_ended(self._hall.store, ended, item)
        except Exception as error:
            log_setback(error, table_id=ended.table.id)

    async def _enter(self, tx: Transaction, ended: EndedMatch) -> Match | None:
        table = ended.table
        ids = {seat: each.player_id for seat, each in enumerate(table.occupants) if each.player_id}
        await tx.look(MATCHES.read(table.id), *map(ACCOUNTS.read, ids.values()))
        entry = await tx.get(MATCHES, table.id)
        if entry and entry.match().HasField("end_time"):
            return None
        match = Match(table=table, result=ended.result, end_time=ended.end_time)
        accounts = {
            s: account for s, id_ in ids.items() if (account := await tx.get(ACCOUNTS, id_))
        }
        # With no entry there is no telling that it hasn't been rated already.
        if entry:
            stop_planning(tx, table.id, entry)
            unlist(tx, entry)
            _rate(tx, match, accounts)
        settled = Entry(match.SerializeToString(), tx.now, excluded=entry.excluded if entry else ())
        tx.put(MATCHES, table.id, settled, keep_ms=self._keep_ms)
        for account in accounts.values():
            history = history_of(account.id)
            history.remove_below(tx, tx.now - self._keep_ms)
            history.add(tx, ended.end_time.ToMilliseconds(), table.id)
            tx.write("PEXPIRE", history.key, self._keep_ms)
        return match


def _rate(tx: Transaction, match: Match, accounts: dict[int, Account]) -> None:
    game = match.table.settings.game
    before = {seat: account.skills.get(game, Skill()) for seat, account in accounts.items()}
    for seat, after in rate_table(match.table, match.result.places, before).items():
        account = accounts[seat]
        account.skills[game] = after
        tx.put(ACCOUNTS, account.id, account)
        if not account.banned:
            leaderboard(game).remove(tx, before[seat].rating, account.id)
            leaderboard(game).add(tx, after.rating, account.id)
        match.rating_changes.add(seat=seat, before=before[seat].rating, after=after.rating)
