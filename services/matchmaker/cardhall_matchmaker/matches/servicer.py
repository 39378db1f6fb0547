"""MatchService."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import SecretStr

from cardhall.v1 import matches_pb2 as pb
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.entries import (
    MATCHES,
    PUBLIC_TABLES,
    Entry,
    history_of,
    leaderboard,
    no_such_match,
    reservation,
    tables_of,
)
from cardhall_matchmaker.matches.tables import Tables, new_table_id, plan_table
from cardhall_matchmaker.players.accounts import ACCOUNTS, bot_sitter, own_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.retries import mark_of, unguessable
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import AnyCall, Refusal


@dataclass(frozen=True)
class MatchServicer:
    auth: Authenticator
    hall: Hall
    engine: Engine
    tables: Tables
    secret: SecretStr

    async def play_bots(self, request: pb.PlayBotsRequest, call: Call) -> pb.PlayBotsResponse:
        player_id = await self.auth.player(call)
        checked = await self.engine.check(request.settings, [request.bot_level])
        table_id = new_table_id(unguessable(self.secret, mark_of(player_id, request)))

        async def plan(tx: Transaction) -> None:
            await tx.look(
                MATCHES.read(table_id), ACCOUNTS.read(player_id), tables_of(player_id).size
            )
            if await tx.get(MATCHES, table_id):
                return
            await self.tables.admit(tx, player_id)
            me = (await own_account(tx, player_id)).sitter
            bots = [bot_sitter(checked.bot_levels[0])] * (checked.settings.players - 1)
            plan_table(tx, table_id, checked.settings, [me, *bots])

        await self.hall.transact(plan)
        table = await self.tables.made(table_id)
        return pb.PlayBotsResponse(reservation=reservation(table, player_id))

    async def get_match(self, request: pb.GetMatchRequest, call: Call) -> pb.GetMatchResponse:
        player_id = await self.auth.player(call)
        entry = await self.hall.get(MATCHES, request.table_id)
        if not (entry and entry.match().table.commitment):
            raise no_such_match(request.table_id)
        if player_id in entry.excluded:
            raise Reason.REMOVED_BY_HOST("the host removed you from this private table's lobby")
        return pb.GetMatchResponse(match=entry.match(player_id))

    async def list_matches(
        self, request: pb.ListMatchesRequest, call: Call
    ) -> pb.ListMatchesResponse:
        player_id = await self.auth.player(call)
        listing = {
            pb.MATCH_FILTER_UNFINISHED: tables_of(player_id),
            pb.MATCH_FILTER_HISTORY: history_of(player_id),
            pb.MATCH_FILTER_PUBLIC: PUBLIC_TABLES,
        }.get(request.filter)
        if not listing:
            raise AnyCall.BAD_REQUEST("choose a filter: unfinished, history or public")
        game = await self.engine.game_id(request.game)

        def wanted(entry: Entry) -> bool:
            table = entry.match().table
            return bool(table.commitment) and game in ("", table.settings.game)

        page = await listing.page(self.hall, MATCHES, request, wanted)
        matches = [entry.match(player_id) for entry in page.values]
        if request.turns and request.filter == pb.MATCH_FILTER_UNFINISHED and matches:
            await self._add_turns(player_id, matches)
        return pb.ListMatchesResponse(matches=matches, next_page_token=page.next_token)

    async def list_leaders(
        self, request: pb.ListLeadersRequest, call: Call
    ) -> pb.ListLeadersResponse:
        await self.auth.player(call)
        if not (game := await self.engine.game_id(request.game)):
            raise AnyCall.BAD_REQUEST("name a game: each has its own leaderboard")
        board = leaderboard(game)
        page = await board.page(self.hall, ACCOUNTS, request, lambda each: game in each.skills)
        counts = [board.count_above(account.skills[game].rating) for account in page.values]
        leaders = [
            pb.Leader(rank=above + 1, player=each.player, rating=each.skills[game].message(game))
            for each, above in zip(page.values, await self.hall.run(*counts), strict=True)
        ]
        return pb.ListLeadersResponse(leaders=leaders, next_page_token=page.next_token)

    async def _add_turns(self, player_id: str, matches: list[pb.Match]) -> None:
        with suppress(Refusal):  # the list is still of use while no engine answers
            turns = await self.engine.turns(player_id, [match.table.id for match in matches])
            for match in matches:
                if match.table.id in turns:
                    match.turn.CopyFrom(turns[match.table.id])
