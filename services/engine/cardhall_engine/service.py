"""Puts the engine together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardhall.v1 import games_pb2, internal_pb2, play_pb2
from cardhall_engine.api.games import GameServicer
from cardhall_engine.api.internal import InternalServicer
from cardhall_engine.api.tables import TableServicer
from cardhall_engine.bots.broker import Broker
from cardhall_engine.bots.dispatcher import BotDispatcher
from cardhall_engine.bots.hints import Hints
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.reviews import Reviews
from cardhall_engine.bots.tokens import BotTokenSigner
from cardhall_engine.bots.turns import BotTurns
from cardhall_engine.gateway import GatewayCheck
from cardhall_engine.metrics import moves_counter
from cardhall_engine.reasons import refusal_from
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.sessions.streams import ViewerStreams
from cardhall_engine.settings import EngineSettings
from cardhall_engine.storage.archive import ArchiveClient
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.sweeper import Sweeper
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_games.errors import RulesError
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.background import repeat
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.server import Service
from cardhall_runtime.store import Store

_BROKER_POLL_SECONDS = 1


@asynccontextmanager
async def open_engine(store: Store, settings: EngineSettings) -> AsyncIterator[Service]:
    auth = Authenticator(store, settings)
    archive = ArchiveClient(store, settings.internal_secret)
    storage = TableStore(store, settings.days_in_redis, archive)
    signer = BotTokenSigner(settings.internal_secret.get_secret_value())
    broker = Broker(settings.broker_url.get_secret_value())
    installed = InstalledBots(broker, settings.bot_levels.split(","))
    bots = BotDispatcher(broker, signer, storage, installed)
    hints = Hints(bots, store, storage.channel)

    def on_commit(before: Table, change: Change) -> None:
        table = change.table
        for played in change.moves:
            moves_counter(table.setup.game, played.by).inc()
        bot_turns.follow(before, change)
        if table.has_ended:
            log.info("table ended", table_id=table.setup.id, status=table.status.name.lower())

    sessions = SessionRegistry(storage, on_commit)
    bot_turns = BotTurns(bots, sessions)
    reviews = Reviews(broker, sessions, storage)

    def on_notice(notice: bytes) -> None:
        head, _, body = notice.partition(b"\n")
        match head.decode().split():
            case "change", table_id, before, table_size:
                sessions.apply_notice(table_id, before, table_size, body)
            case "presence", table_id, engine, wants_ours:
                if session := sessions.find(table_id):
                    seats = frozenset(body)
                    session.presence.take_report(engine, seats, wants_ours=wants_ours == "1")
            case "hint", hint_id:
                hints.receive_move(hint_id, body)
            case "hinted", hint_id:
                hints.receive(hint_id, body)
            case "recalled", recall_id, outcome:
                archive.receive(recall_id, outcome, body)

    async def listen() -> None:
        await store.listen(storage.channel, on_notice, on_connect=sessions.resynchronise_all)

    async def poll_broker() -> None:
        await bots.measure_queues()
        await installed.refresh()

    async def keep_polling() -> None:
        await repeat(poll_broker, every=_BROKER_POLL_SECONDS)

    health_url = settings.gateway_health_url
    sweeper = Sweeper(
        store, storage, sessions, bots, GatewayCheck(str(health_url)) if health_url else None
    )
    jobs = [
        listen,
        auth.token_streams.listen,
        sweeper.run,
        keep_polling,
    ]
    absent_ms = round(settings.absent_seconds * 1000)
    streams = ViewerStreams(sessions, auth, settings.heartbeat_seconds, absent_ms)
    servicers = {
        games_pb2.DESCRIPTOR.services_by_name["GameService"]: GameServicer(
            auth, settings, installed
        ),
        play_pb2.DESCRIPTOR.services_by_name["TableService"]: TableServicer(
            auth, signer, storage, sessions, streams, hints, bot_turns, absent_ms
        ),
        internal_pb2.DESCRIPTOR.services_by_name["InternalService"]: InternalServicer(
            auth, store, sessions, storage, settings, installed, bot_turns, reviews
        ),
    }
    try:
        yield Service(servicers, jobs, _explain)
    finally:
        await broker.close()


def _explain(error: BaseException) -> Refusal | None:
    return refusal_from(error) if isinstance(error, RulesError) else None
