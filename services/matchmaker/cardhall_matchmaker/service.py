"""Puts the matchmaker together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from cardhall.v1 import admin_pb2, lobbies_pb2, matches_pb2, players_pb2, queue_pb2
from cardhall_matchmaker.admin import AdminServicer
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.gauges import Gauges
from cardhall_matchmaker.lobbies.lobbies import Lobbies
from cardhall_matchmaker.lobbies.lobby import expire_lobby
from cardhall_matchmaker.lobbies.servicer import LobbyServicer
from cardhall_matchmaker.matches.servicer import MatchServicer
from cardhall_matchmaker.matches.settling import Settler
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.accounts import index_names
from cardhall_matchmaker.players.departures import expire_guest
from cardhall_matchmaker.players.directory import Directory
from cardhall_matchmaker.players.logins import Logins
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.revocations import Revocations
from cardhall_matchmaker.players.servicer import PlayerServicer
from cardhall_matchmaker.queue.matching import Matcher
from cardhall_matchmaker.queue.servicer import QueueServicer
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.chores import Chore, Sweeper
from cardhall_matchmaker.storage.hall import Hall
from cardhall_matchmaker.storage.news import News
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.background import repeat
from cardhall_runtime.server import Service
from cardhall_runtime.settings import DAY
from cardhall_runtime.store import Store

_SWEEP_SECONDS = 0.25
_SETTLE_SECONDS = 0.5
_LAST_SETTLE_SECONDS = 1
_GAUGE_SECONDS = 2


@asynccontextmanager
async def open_matchmaker(store: Store, settings: MatchmakerSettings) -> AsyncIterator[Service]:
    auth, hall, news, engine = (
        Authenticator(store, settings),
        Hall(store),
        News(store),
        Engine(settings),
    )
    passwords = Passwords(hall, settings)
    logins = Logins(hall, auth.tokens, passwords, settings)
    tables = Tables(hall, engine, settings)
    revocations = Revocations(hall, auth.tokens, engine, tables)
    directory = Directory(hall)
    lobbies = Lobbies(hall, tables, settings)
    settler = Settler(hall, settings.record_days)
    sweeper = Sweeper(
        hall,
        {
            Chore.MAKE_TABLE: tables.made,
            Chore.MATCH_QUEUE: Matcher(hall, engine).run_pass,
            Chore.EXPIRE_LOBBY: partial(expire_lobby, hall),
            Chore.EXPIRE_GUEST: partial(expire_guest, hall, auth.tokens),
            Chore.REVOKE_TOKENS: revocations.carry_out,
        },
    )
    servicers = {
        players_pb2: PlayerServicer(auth, hall, logins, revocations, passwords, settings),
        matches_pb2: MatchServicer(auth, hall, engine, tables, settings.internal_secret),
        lobbies_pb2: LobbyServicer(
            auth, hall, news, engine, tables, lobbies, settings.heartbeat_seconds
        ),
        queue_pb2: QueueServicer(auth, hall, news, engine, tables, settings),
        admin_pb2: AdminServicer(
            auth, hall, tables, directory, revocations, passwords, settings.admin_secret
        ),
    }
    gauges = partial(repeat, Gauges(hall, directory).refresh, every=_GAUGE_SECONDS)
    try:
        yield Service(
            {
                service: servicer
                for proto, servicer in servicers.items()
                for service in proto.DESCRIPTOR.services_by_name.values()
            },
            jobs=[
                news.listen,
                auth.token_streams.listen,
                partial(repeat, partial(index_names, hall), every=DAY),
                partial(repeat, sweeper.sweep, every=_SWEEP_SECONDS),
                partial(repeat, settler.settle_all, every=_SETTLE_SECONDS),
                *([gauges] if settings.metrics_address else []),
            ],
        )
    finally:
        await sweeper.stop()
        # A local platform stops as soon as its last match ends.
        with suppress(TimeoutError):
            await asyncio.wait_for(settler.settle_all(), _LAST_SETTLE_SECONDS)
        await engine.close()
