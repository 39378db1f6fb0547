"""Puts the matchmaker together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from cardhall.v1 import admin_pb2, matches_pb2, players_pb2
from cardhall_matchmaker.admin import AdminServicer
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.servicer import MatchServicer
from cardhall_matchmaker.matches.settling import Settler
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.departures import expire_guest
from cardhall_matchmaker.players.logins import Logins
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.servicer import PlayerServicer
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.chores import Chore, Sweeper
from cardhall_matchmaker.storage.hall import Hall
from cardhall_matchmaker.storage.news import News
from cardhall_runtime.gate import Gate
from cardhall_runtime.leases import repeat
from cardhall_runtime.server import Service
from cardhall_runtime.store import Store

_SWEEP_SECONDS = 0.25
_SETTLE_SECONDS = 0.5


@asynccontextmanager
async def open_matchmaker(store: Store, settings: MatchmakerSettings) -> AsyncIterator[Service]:
    gate, hall, news, engine = Gate(store, settings), Hall(store), News(store), Engine(settings)
    passwords = Passwords(hall, settings)
    logins = Logins(hall, gate.tokens, passwords, settings)
    tables = Tables(hall, engine, settings)
    sweeper = Sweeper(
        hall,
        {
            Chore.MAKE_TABLE: tables.made,
            Chore.EXPIRE_GUEST: partial(expire_guest, hall, gate.tokens),
            Chore.REVOKE_TOKENS: logins.revoke_withdrawn,
        },
    )
    servicers = {
        players_pb2: PlayerServicer(gate, hall, logins, passwords, settings),
        matches_pb2: MatchServicer(gate, hall, engine, tables, settings.internal_secret),
        admin_pb2: AdminServicer(
            gate, hall, engine, tables, logins, passwords, settings.admin_secret
        ),
    }
    try:
        yield Service(
            {
                service: servicer
                for proto, servicer in servicers.items()
                for service in proto.DESCRIPTOR.services_by_name.values()
            },
            jobs=[
                news.listen,
                partial(repeat, sweeper.sweep, every=_SWEEP_SECONDS),
                partial(
                    repeat, Settler(hall, settings.record_days).settle_all, every=_SETTLE_SECONDS
                ),
            ],
        )
    finally:
        await sweeper.stop()
        await engine.close()
