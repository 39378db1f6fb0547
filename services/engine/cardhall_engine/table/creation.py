"""Making a table."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache

from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall.v1.table_pb2 import Occupant, TableSettings
from cardhall_engine.reasons import Reason
from cardhall_engine.settings import (
    DEFAULT_TURN_SECONDS,
    LONGEST_BOT_PAUSE_MS,
    LONGEST_TURN_SECONDS,
    EngineSettings,
)
from cardhall_engine.table.model import (
    DEFAULT_BOT,
    SLOW_TURN_MS,
    Hosting,
    SeatState,
    Setup,
    Status,
    Table,
)
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.options import Options
from cardhall_games.registry import AnyGame, find_game
from cardhall_games.seeding import commit_to
from cardhall_runtime.errors import AnyCall, quoted
from cardhall_runtime.settings import DAY

TABLE_ID = re.compile(r"[a-z0-9]{8,32}")


def resolve_settings(asked: TableSettings) -> tuple[AnyGame, int, Options]:
    """The game, the number of seats and the options as the table will list them."""
    game = find_game(asked.game)
    seats = asked.players or game.default_seats
    options = _listed_options(game, seats, tuple(sorted(asked.options.items())))
    for name, most in (
        ("turn_seconds", LONGEST_TURN_SECONDS),
        ("bot_pause_ms", LONGEST_BOT_PAUSE_MS),
    ):
        if not 0 <= getattr(asked, name) <= most:
            raise AnyCall.BAD_REQUEST("{name} must be from 0 to {most}", name=name, most=most)
    return game, seats, options


@lru_cache(maxsize=256)  # it settles the options again for each that it might leave out
def _listed_options(game: AnyGame, seats: int, asked: tuple[tuple[str, str], ...]) -> Options:
    return game.recorded_options(seats, game.settle_options(seats, dict(asked)))


def resolve_bot_level(asked: str, settings: EngineSettings) -> str:
    levels = settings.bot_levels.split(",")
    level = asked.strip().lower() or (DEFAULT_BOT if DEFAULT_BOT in levels else levels[0])
    if level not in levels:
        raise Reason.UNKNOWN_BOT(
            "there is no bot {typed}: the bots are {levels}",
            typed=quoted(asked),
            levels=tuple(levels),
        )
    return level


def new_table(request: CreateTableRequest, settings: EngineSettings, now: int) -> Change:
    asked, table_id = request.settings, request.table_id
    game, seats, options = resolve_settings(asked)
    occupants = _seat_states(request.occupants, settings)
    players = [occupant.player_id for occupant in occupants if occupant.player_id]
    if not TABLE_ID.fullmatch(table_id):
        raise AnyCall.BAD_REQUEST("table_id must be 8 to 32 lower-case letters and digits")
    if len(occupants) != seats or len(set(players)) != len(players):
        raise AnyCall.BAD_REQUEST(
            "the table needs {seats} occupants, and no player twice", seats=seats
        )

    if request.host_id and request.host_id not in players:
        raise AnyCall.BAD_REQUEST("the host must be one of the table's players")

    # Against bots alone nobody is kept waiting, so the table waits for its player. A rated one
    # doesn't, or a player could put off every loss. Nor does one that a whole round waits for.
    alone = len(players) == 1 and not (request.rated or request.tournament_code)
    turn_seconds = 0 if alone else settings.turn_seconds
    if asked.HasField("turn_seconds"):
        turn_seconds = asked.turn_seconds
    if request.rated:
        turn_seconds = turn_seconds or settings.turn_seconds or DEFAULT_TURN_SECONDS
    seat_ms = round(settings.seat_seconds * 1000)
    if not request.rated and 1000 * turn_seconds >= SLOW_TURN_MS:
        seat_ms = 1000 * turn_seconds  # in a slow game, people come at different times
    secret = secrets.token_bytes(32)
    setup = Setup(
        id=table_id,
        game=game.id,
        rules_version=game.rules_version,
        options=dict(options),
        secret=secret,
        commitment=commit_to(
            secret,
            table_id=table_id,
            game=game.id,
            rules_version=game.rules_version,
            seats=seats,
            options=options,
        ),
        rated=request.rated,
        listed=asked.listed,
        created_at=now,
        seat_ms=0 if alone else seat_ms if players else 1,
        turn_ms=1000 * turn_seconds,
        bot_pause_ms=(asked if asked.HasField("bot_pause_ms") else settings).bot_pause_ms,
        abandon_ms=round(settings.abandon_days * DAY * 1000),
        excluded=tuple(request.excluded_player_ids),
        hostless=request.hostless,
        tournament_code=request.tournament_code,
    )
    hosts = [seat for seat, each in enumerate(occupants) if each.player_id == request.host_id]
    hosting = Hosting(
        host=hosts[0] if request.host_id else None,
        no_hints=asked.no_hints,
        watch_by_code=asked.watch_by_code,
    )
    table = Table(
        setup=setup,
        seats=occupants,
        status=Status.WAITING,
        deadline=now + setup.seat_ms if setup.seat_ms else 0,
        asked_at=now,
        hosting=hosting,
        abandon_at=now + setup.seat_ms + setup.abandon_ms,
    )
    return TableTransaction(table, now).finish()


def _seat_states(occupants: Sequence[Occupant], settings: EngineSettings) -> tuple[SeatState, ...]:
    seats, bots = [], 0
    for each in occupants:
        if each.player_id:
            seats.append(SeatState(name=each.name, player_id=each.player_id, program=each.bot))
        else:
            bots += 1
            level = resolve_bot_level(each.bot_level, settings)
            seats.append(SeatState(name=f"Bot {bots}", bot_level=level, seated=True))
    return tuple(seats)
