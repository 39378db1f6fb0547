"""MatchService."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from pydantic import SecretStr

from cardhall.v1 import matches_pb2 as pb
from cardhall_matchmaker.admission import Admission
from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.archive.player_pages import PlayerPages, find_player
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import (
    MATCHES,
    PUBLIC_TABLES,
    StoredMatch,
    leaderboard,
    no_such_match,
    tables_of,
)
from cardhall_matchmaker.matches.tables import Tables, new_table_id, plan_table, reads_for_seating
from cardhall_matchmaker.players.accounts import ACCOUNTS, active_account, bot_participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.retries import RETRY_MS, hash_request, keyed_hash
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import AnyCall, Refusal

# From the id that a request leads to, to its table's. Where there is an archive they differ, or a
# request id that is used again next week would give a new table an archived one's id.
_PLANNED = Collection("planned", str)
_PLANNED_MS = 3 * RETRY_MS
_PAGE_COST = 10  # in requests: a player's page sums all their matches


@dataclass(frozen=True)
class MatchServicer:
    auth: Authenticator
    admission: Admission
    store: MatchmakerStore
    engine: EngineClient
    tables: Tables
    archive: Archive
    pages: PlayerPages
    secret: SecretStr

    async def play_bots(self, request: pb.PlayBotsRequest, call: Call) -> pb.PlayBotsResponse:
        player_id = await self.auth.player(call)
        checked = await self.engine.check(request.settings, [request.bot_level])
        derived_id = new_table_id(keyed_hash(self.secret, hash_request(player_id, request)))

        async def plan(tx: Transaction) -> str:
            planned = MATCHES.get_command(derived_id), _PLANNED.get_command(derived_id)
            await tx.read(*planned, *reads_for_seating(player_id))
            if await tx.get(MATCHES, derived_id):
                return derived_id
            if table_id := await tx.get(_PLANNED, derived_id):
                return table_id
            self.admission.check(call)
            table_id = derived_id
            if self.archive.database.is_configured:
                tx.put(_PLANNED, derived_id, table_id := new_table_id(), keep_ms=_PLANNED_MS)
            await self.tables.check_limit(tx, player_id)
            me = (await active_account(tx, player_id)).participant
            bots = [bot_participant(checked.bot_levels[0])] * (checked.settings.players - 1)
            plan_table(tx, table_id, checked.settings, [me, *bots], host_id=player_id)
            return table_id

        table_id = await self.store.transact(plan)
        return pb.PlayBotsResponse(reservation=await self.tables.reservation(table_id, player_id))

    async def get_match(self, request: pb.GetMatchRequest, call: Call) -> pb.GetMatchResponse:
        player_id = await self.auth.player(call)
        stored = await self.archive.find(request.table_id)
        if not (stored and stored.match().table.commitment):
            raise no_such_match(request.table_id)
        if player_id in stored.excluded:
            raise Reason.REMOVED_BY_HOST("the host removed you from this private table's lobby")
        return pb.GetMatchResponse(match=await self._to_message(stored, player_id))

    async def list_matches(
        self, request: pb.ListMatchesRequest, call: Call
    ) -> pb.ListMatchesResponse:
        player_id = await self.auth.player(call)
        if request.filter == pb.MATCH_FILTER_HISTORY:
            return await self._history(request, player_id)
        if request.player_id:
            raise AnyCall.BAD_REQUEST("player_id goes only with the history filter")
        index = {
            pb.MATCH_FILTER_UNFINISHED: tables_of(player_id),
            pb.MATCH_FILTER_PUBLIC: PUBLIC_TABLES,
        }.get(request.filter)
        if not index:
            raise AnyCall.BAD_REQUEST("choose a filter: unfinished, history or public")
        game = await self.engine.game_id(request.game)

        def wanted(stored: StoredMatch) -> bool:
            table = stored.match().table
            return bool(table.commitment) and game in ("", table.settings.game)

        stored, token = await index.page(self.store, MATCHES, request, wanted)
        matches = await asyncio.gather(*(self._to_message(each, player_id) for each in stored))
        if request.filter == pb.MATCH_FILTER_UNFINISHED:
            # The index also has the tables where the player has only asked for a seat.
            matches = [match for match in matches if match.HasField("seat")]
            if request.turns and matches:
                await self._add_turns(player_id, matches)
        return pb.ListMatchesResponse(matches=matches, next_page_token=token)

    async def list_leaders(
        self, request: pb.ListLeadersRequest, call: Call
    ) -> pb.ListLeadersResponse:
        await self.auth.player(call)
        if not (game := await self.engine.game_id(request.game)):
            raise AnyCall.BAD_REQUEST("name a game: each has its own leaderboard")
        board = leaderboard(game)
        accounts, token = await board.page(
            self.store, ACCOUNTS, request, lambda account: game in account.skills
        )
        ratings = [account.skills[game].to_message(game) for account in accounts]
        counts = await self.store.run(*(board.count_above(each.rating) for each in ratings))
        leaders = [
            pb.Leader(rank=above + 1, player=account.player, rating=rating)
            for account, rating, above in zip(accounts, ratings, counts, strict=True)
        ]
        return pb.ListLeadersResponse(leaders=leaders, next_page_token=token)

    async def get_player_page(
        self, request: pb.GetPlayerPageRequest, call: Call
    ) -> pb.GetPlayerPageResponse:
        viewer_id = await self.auth.player(call)
        self.auth.rates.spend(viewer_id, _PAGE_COST)
        return await self.pages.page(request.player or viewer_id, viewer_id)

    async def list_opponents(
        self, request: pb.ListOpponentsRequest, call: Call
    ) -> pb.ListOpponentsResponse:
        viewer_id = await self.auth.player(call)
        self.auth.rates.spend(viewer_id, _PAGE_COST)
        game = await self.engine.game_id(request.game)
        return await self.pages.opponents(request.player_id or viewer_id, viewer_id, game, request)

    async def _history(
        self, request: pb.ListMatchesRequest, viewer_id: str
    ) -> pb.ListMatchesResponse:
        player_id = viewer_id
        if request.player_id:
            player_id = (await find_player(self.store, request.player_id)).id
        game = await self.engine.game_id(request.game)
        stored, token = await self.archive.history(player_id, viewer_id, game, request)
        matches = [each.match(viewer_id) for each in stored]
        return pb.ListMatchesResponse(matches=matches, next_page_token=token)

    async def _to_message(self, stored: StoredMatch, player_id: str) -> pb.Match:
        present = None
        if stored.late_comers:  # only the engine knows whom the host has let in
            with suppress(Refusal):
                present = await self.engine.get_table(stored.match().table.id)
        return stored.match(player_id, present)

    async def _add_turns(self, player_id: str, matches: list[pb.Match]) -> None:
        with suppress(Refusal):  # the list is still of use while no engine answers
            turns = await self.engine.turns(player_id, [match.table.id for match in matches])
            for match in matches:
                if match.table.id in turns:
                    match.turn.CopyFrom(turns[match.table.id])
