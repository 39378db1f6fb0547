"""Carries a change to a player's account into their tournaments and seasons."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.orm import Session

from cardhall.v1.tournaments_pb2 import TOURNAMENT_STATUS_OPEN
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account, Participant, active_account
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.store import Transaction
from cardhall_matchmaker.tournaments import entrants, queries, rounds
from cardhall_matchmaker.tournaments.organisers import drop_organiser, organiser_of
from cardhall_matchmaker.tournaments.rows import (
    GONE,
    Correction,
    Entrant,
    Organiser,
    Season,
    Tournament,
)
from cardhall_matchmaker.tournaments.store import TournamentStore, in_session, lock_tournaments


async def update_player(store: TournamentStore, player_id: str) -> None:
    """The work of `Job.UPDATE_ENTRANT`. It runs again if the account changes meanwhile."""

    async def copy_account(tx: Transaction) -> None:
        account = await tx.get(ACCOUNTS, player_id)
        if store.database.is_configured:
            if store.database.is_up is False:
                return
            await store.write(partial(_copy_account, player_id=player_id, account=account))
        Job.UPDATE_ENTRANT.cancel(tx, player_id)

    await store.redis.transact(copy_account)


@asynccontextmanager
async def following_account(store: TournamentStore, player_id: str) -> AsyncIterator[Participant]:
    """Gives the player, for a block that stores their name."""
    player = (await active_account(Transaction(store.redis), player_id)).participant
    yield player
    await catch_up(store, player)


async def catch_up(store: TournamentStore, stored: Participant) -> None:
    """If the account changed while its name was being stored, that change's job missed the row."""
    account = await store.redis.get(ACCOUNTS, stored.player_id)
    if not account:
        async with store.database.writing() as sql:
            await erase_player(sql, stored.player_id)
    elif account.banned or account.participant != stored:
        await update_player(store, stored.player_id)


async def erase_player(sql: AsyncConnection, player_id: str) -> None:
    """Takes out a deleted player's name and id. Their results stay, for the others' sake."""

    def erase(session: Session) -> None:
        _copy_account(session, player_id, None)
        _update_rows(session, player_id, name="", player_id=GONE + secrets.token_hex(8))

    await sql.run_sync(in_session, erase)


def _copy_account(session: Session, player_id: str, account: Account | None) -> None:
    mentions = (
        Tournament.id.in_(select(kind.tournament_id).filter_by(player_id=player_id))
        for kind in (Entrant, Organiser, Correction)
    )
    tournaments = lock_tournaments(session, or_(*mentions))
    if account and not account.banned:
        _update_rows(session, player_id, name=account.name)
        session.execute(update(Entrant).filter_by(player_id=player_id).values(bot=account.bot))
        return
    for tournament in tournaments:
        entrants.leave(tournament, queries.entrant_for(session, tournament, player_id))
    if not account:  # a ban may be lifted, so a banned organiser stays one
        _drop_as_organiser(session, player_id, tournaments)


def _drop_as_organiser(session: Session, player_id: str, tournaments: list[Tournament]) -> None:
    for tournament in tournaments:
        if organiser := organiser_of(tournament, player_id):
            drop_organiser(session, tournament, organiser)
            if not tournament.organisers:
                _run_without_organiser(tournament)
    organised = select(Organiser.season_id).filter_by(player_id=player_id)
    seasons = select(Season).where(Season.id.in_(organised)).order_by(Season.id)
    for season in session.scalars(seasons.with_for_update()).all():
        if organiser := organiser_of(season, player_id):
            drop_organiser(session, season, organiser)


def _run_without_organiser(tournament: Tournament) -> None:
    """Nobody is left to start a round, so its players would wait for ever."""
    if tournament.status == TOURNAMENT_STATUS_OPEN:
        rounds.end_early(tournament)
    elif not tournament.is_over:
        tournament.paused = tournament.manual_rounds = False


def _update_rows(session: Session, id_: str, /, **values: str) -> None:
    for kind in (Entrant, Organiser, Correction):
        session.execute(update(kind).filter_by(player_id=id_).values(**values))
