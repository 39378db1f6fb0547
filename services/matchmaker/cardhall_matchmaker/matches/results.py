"""Takes results from the engine's queue, and adds each to histories and ratings exactly once."""

import asyncio

from cardhall.v1.internal_pb2 import EndedMatch
from cardhall.v1.matches_pb2 import Match
from cardhall_matchmaker.archive.backlog import add_to_backlog
from cardhall_matchmaker.matches.ratings import Skill, rate_table
from cardhall_matchmaker.matches.series import series_after
from cardhall_matchmaker.matches.stored import MATCHES, StoredMatch, history_of, leaderboard, unlist
from cardhall_matchmaker.matches.tables import finish_planning
from cardhall_matchmaker.metrics import MATCHES_SETTLED
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.storage.jobs import log_failure
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_matchmaker.tournaments.wakeups import wake_director
from cardhall_runtime.ended import claim_ended, settle_ended
from cardhall_runtime.logs import log
from cardhall_runtime.packed_tables import keep_until_archived
from cardhall_runtime.settings import DAY


class ResultProcessor:
    def __init__(self, store: MatchmakerStore, record_days: float, *, archives: bool) -> None:
        self._store = store
        self._archives = archives
        self._keep_ms = max(1, round(record_days * DAY * 1000))

    async def process_all(self) -> None:
        claimed = await claim_ended(self._store.connection)
        await asyncio.gather(*(self._process(ended, item) for ended, item in claimed))

    async def _process(self, ended: EndedMatch, item: bytes) -> None:
        try:
            if match := await self._store.transact(self._save_result, ended):
                rated = bool(match.rating_changes)
                MATCHES_SETTLED.labels(match.table.settings.game, str(rated).lower()).inc()
                log.info("match settled", table_id=match.table.id, rated=rated)
            if self._archives:
                await keep_until_archived(self._store.connection, ended.table.id)
            await settle_ended(self._store.connection, ended, item)
        except Exception as error:
            log_failure(error, table_id=ended.table.id)

    async def _save_result(self, tx: Transaction, ended: EndedMatch) -> Match | None:
        """None if the result was saved before."""
        table = ended.table
        ids = {seat: each.player_id for seat, each in enumerate(table.occupants) if each.player_id}
        await tx.read(MATCHES.get_command(table.id), *map(ACCOUNTS.get_command, ids.values()))
        stored = await tx.get(MATCHES, table.id)
        if stored and stored.has_ended:
            return None
        match = Match(table=table, result=ended.result, end_time=ended.end_time)
        accounts = {
            s: account for s, id_ in ids.items() if (account := await tx.get(ACCOUNTS, id_))
        }
        # A match that is no longer stored may have been rated already, so it isn't rated now.
        if stored:
            finish_planning(tx, table.id, stored)
            unlist(tx, stored)
            _rate(tx, match, accounts)
        before = stored or StoredMatch(b"", tx.now)
        stored = StoredMatch(
            match.SerializeToString(),
            tx.now,
            excluded=before.excluded,
            encoded_series=series_after(before.series, table, ended.result).SerializeToString(),
            askers=before.late_comers,
        )
        tx.put(MATCHES, table.id, stored, keep_ms=self._keep_ms)
        if self._archives:
            add_to_backlog(tx, table.id)
        if table.tournament_code:
            wake_director(tx, table.tournament_code)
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
