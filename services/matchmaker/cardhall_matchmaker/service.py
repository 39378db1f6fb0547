"""Creates the matchmaker's servicers and background tasks, and connects them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from cardhall.v1 import (
    admin_pb2,
    lobbies_pb2,
    matches_pb2,
    players_pb2,
    queue_pb2,
    reviews_pb2,
    seasons_pb2,
    tournaments_pb2,
)
from cardhall_matchmaker.admin import AdminServicer
from cardhall_matchmaker.admission import Admission
from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.archive.archiver import Archiver
from cardhall_matchmaker.archive.erasure import Eraser, Erasure
from cardhall_matchmaker.archive.jobs import archive_jobs
from cardhall_matchmaker.archive.player_pages import PlayerPages
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.gauges import Gauges
from cardhall_matchmaker.lobbies.late_comers import LateComers
from cardhall_matchmaker.lobbies.lobbies import Lobbies
from cardhall_matchmaker.lobbies.rematches import Rematches
from cardhall_matchmaker.lobbies.servicer import LobbyServicer
from cardhall_matchmaker.lobbies.stored import expire_lobby
from cardhall_matchmaker.matches.results import ResultProcessor
from cardhall_matchmaker.matches.servicer import MatchServicer
from cardhall_matchmaker.matches.tables import Tables
from cardhall_matchmaker.players.directory import PlayerDirectory
from cardhall_matchmaker.players.logins import Logins
from cardhall_matchmaker.players.name_index import index_names
from cardhall_matchmaker.players.passwords import Passwords
from cardhall_matchmaker.players.removal import expire_guest
from cardhall_matchmaker.players.revocations import Revocations
from cardhall_matchmaker.players.servicer import PlayerServicer
from cardhall_matchmaker.queue.matching import Matcher
from cardhall_matchmaker.queue.servicer import QueueServicer
from cardhall_matchmaker.reviews.reviews import Reviews
from cardhall_matchmaker.reviews.servicer import ReviewServicer
from cardhall_matchmaker.reviews.stored import erase_reviews
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.jobs import Job, JobHandler, JobRunner
from cardhall_matchmaker.storage.notifier import ChangeNotifier
from cardhall_matchmaker.storage.store import MatchmakerStore
from cardhall_matchmaker.tournaments.director import Director
from cardhall_matchmaker.tournaments.joins import Joins
from cardhall_matchmaker.tournaments.players import erase_player, update_player
from cardhall_matchmaker.tournaments.season_servicer import SeasonServicer
from cardhall_matchmaker.tournaments.servicer import TournamentServicer
from cardhall_matchmaker.tournaments.snapshots import SnapshotReaders
from cardhall_matchmaker.tournaments.store import TournamentStore
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.background import repeat
from cardhall_runtime.overload import OverloadMonitor
from cardhall_runtime.server import Service
from cardhall_runtime.settings import DAY
from cardhall_runtime.store import Store

_RESULT_POLL_SECONDS = 0.5
_LAST_RESULTS_TIMEOUT = 1
_GAUGE_SECONDS = 2


@asynccontextmanager
async def open_matchmaker(
    connection: Store, settings: MatchmakerSettings
) -> AsyncIterator[Service]:
    auth = Authenticator(connection, settings)
    store = MatchmakerStore(connection)
    database = Database(settings.database_url.get_secret_value() if settings.database_url else None)
    notifier = ChangeNotifier(connection)
    engine = EngineClient(settings)
    overload = OverloadMonitor(engine.load, settings.overload_ms)
    admission = Admission(overload)
    passwords = Passwords(store, settings)
    logins = Logins(store, auth.tokens, passwords, settings.guests_per_hour)
    archive = Archive(store, database)
    archiver = Archiver(store, database, settings.record_days)
    erasers: list[Eraser] = [erase_reviews, erase_player]
    erasure = Erasure(store, database, engine, erasers)
    pages = PlayerPages(store, database)
    tables = Tables(store, engine, archive, settings)
    revocations = Revocations(store, auth.tokens, engine, tables)
    directory = PlayerDirectory(store)
    lobbies = Lobbies(store, tables, settings)
    rematches = Rematches(store, archive, tables, lobbies)
    late_comers = LateComers(store, engine, tables)
    reviews = Reviews(store, database, engine, settings.reviews_per_hour)
    results = ResultProcessor(store, settings.days_in_redis, archives=database.is_configured)
    tournaments = TournamentStore(database, store)
    job_handlers: dict[str, JobHandler] = {
        Job.MAKE_TABLE: tables.ensure_created,
        Job.MATCH_QUEUE: Matcher(store, engine).run_pass,
        Job.EXPIRE_LOBBY: lambda code: store.transact(expire_lobby, code, lobbies.life_ms),
        Job.EXPIRE_GUEST: lambda id_: store.transact(expire_guest, auth.tokens, id_),
        Job.UPDATE_ENTRANT: partial(update_player, tournaments),
        Job.REVOKE_TOKENS: revocations.revoke_pending,
        Job.REVIEW: lambda id_: store.transact(reviews.advance, id_),
        Job.ERASE_PLAYER: erasure.erase,
    }
    servicers = {
        players_pb2: PlayerServicer(auth, store, logins, revocations, erasure, passwords, settings),
        matches_pb2: MatchServicer(
            auth, admission, store, engine, tables, archive, pages, settings.internal_secret
        ),
        lobbies_pb2: LobbyServicer(
            auth,
            admission,
            store,
            notifier,
            engine,
            tables,
            lobbies,
            rematches,
            late_comers,
            settings.heartbeat_seconds,
        ),
        queue_pb2: QueueServicer(auth, admission, store, notifier, engine, tables, settings),
        reviews_pb2: ReviewServicer(auth, reviews),
        tournaments_pb2: TournamentServicer(
            auth,
            admission,
            tournaments,
            Joins(tournaments),
            SnapshotReaders(tournaments),
            notifier,
            engine,
            tables,
            lobbies.wrong_codes,
            settings.heartbeat_seconds,
        ),
        seasons_pb2: SeasonServicer(auth, tournaments),
        admin_pb2: AdminServicer(
            auth, store, tables, directory, revocations, passwords, settings.admin_secret
        ),
    }
    gauges = partial(repeat, Gauges(store, directory).refresh, every=_GAUGE_SECONDS)
    try:
        yield Service(
            {
                service: servicer
                for proto, servicer in servicers.items()
                for service in proto.DESCRIPTOR.services_by_name.values()
            },
            jobs=[
                notifier.listen,
                overload.run,
                auth.token_streams.listen,
                partial(repeat, partial(index_names, store), every=DAY),
                *archive_jobs(archive, archiver, settings),
                JobRunner(store, job_handlers).run,
                partial(repeat, results.process_all, every=_RESULT_POLL_SECONDS),
                *([Director(tournaments, tables, archive).run] if database.is_configured else []),
                *([gauges] if settings.metrics_address else []),
            ],
        )
    finally:
        # A local platform stops right after its last match, whose result may still be queued.
        with suppress(TimeoutError):
            await asyncio.wait_for(results.process_all(), _LAST_RESULTS_TIMEOUT)
        await engine.close()
        await database.close()
