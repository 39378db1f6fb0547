"""A club that plays one tournament after another, and the check of what those add up to."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall.v1.tournaments_pb2 import TournamentView

SEASON = "Chaos"


@dataclass
class Night:
    view: TournamentView
    tables_made: set  # the ids of all its tables that any player's history or unfinished list has


@dataclass
class ClubEvidence:
    nights: list
    season_points: dict  # by player id


async def start_a_night(clients):
    """The first client organises. Gives the code."""
    settings = {"players": 3, "options": {"deals": 1}, "season": SEASON}
    code = (await clients[0].create_tournament("big-two", rounds=4, **settings)).code
    await asyncio.gather(*(client.join_tournament(code) for client in clients))
    await clients[0].start_round(code)
    return code


async def play_a_night(client, code, play):
    async for reservation in client.tournament_tables(code):
        await play(client, reservation)


async def gather_evidence(clients, codes):
    nights = {code: Night(await clients[0].tournament(code), set()) for code in codes}
    for client in clients:
        for matches in (client.history(), client.unfinished_matches()):
            async for match in matches:
                nights[match.table.tournament_code].tables_made.add(match.table.id)
    season = await clients[0].season(SEASON)
    return ClubEvidence([*nights.values()], {it.player_id: it.points for it in season.standings})


def problems_at_club(club, records):
    """Points are worked out afresh from the matches' records."""
    in_season = Counter()
    for night in club.nights:
        view, earned, name = night.view, Counter(), f"tournament {night.view.tournament.code}"
        tables = [table for each in view.rounds for table in each.tables]
        if night.tables_made != {table.table_id for table in tables}:
            yield f"{name}: the tables that were made are not those of its rounds"
        if len(view.rounds) != view.tournament.settings.rounds:
            yield f"{name}: it had {len(view.rounds)} rounds"
        for each in view.rounds:
            seated = sorted(seat.entrant for table in each.tables for seat in table.seats)
            if seated != sorted(line.entrant for line in view.standings):
                yield f"{name}: round {each.number} didn't seat each player once"
        for table in tables:
            record = records.get(table.table_id)
            if not record or table.status != TABLE_STATUS_FINISHED:
                yield f"{name}: table {table.table_id} was not played out"
                continue
            places = record.result.places
            for occupant, place in zip(record.occupants, places, strict=True):
                beaten = sum((place < other) + (place == other) / 2 for other in places) - 1 / 2
                earned[occupant.player_id] += beaten / (len(places) - 1)
        if _differ(earned, {line.player_id: line.points for line in view.standings}):
            yield f"{name}: its points are not those of its matches"
        in_season.update(earned)
    if _differ(in_season, club.season_points):
        yield "the season's points are not those of its matches"


def _differ(ours, theirs):
    return ours.keys() != theirs.keys() or any(abs(ours[k] - theirs[k]) > 1e-9 for k in ours)
