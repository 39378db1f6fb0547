"""Compares what every client saw with what was stored."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED, TABLE_STATUS_STOPPED
from cardhall_referee.witness import check_match
from tests.chaos.club import ClubEvidence, problems_at_club


@dataclass
class Evidence:
    testimonies: list
    records: dict  # by table id
    events: dict  # as the server lists them, by table id and player id
    histories: dict  # table ids as the archive lists them, by player id
    rated_counts: dict  # as the ratings have them, by player id
    club: ClubEvidence | None


def problems_in(evidence):
    problems = []
    for seen in evidence.testimonies:
        record = evidence.records[seen.table_id]
        found = [
            *_moves(seen, record),
            *_stream(seen, evidence.events[seen.table_id, seen.player_id]),
            *_actions(seen, evidence.events[seen.table_id, seen.player_id]),
            *_ending(seen, record),
            *_history(seen, evidence.histories[seen.player_id]),
        ]
        problems += [f"table {seen.table_id}, seat {seen.seat}: {each}" for each in found]
    rated = Counter(
        each.player_id for each in evidence.testimonies if evidence.records[each.table_id].rated
    )
    for player_id, count in evidence.rated_counts.items():
        if count != rated[player_id]:
            problems.append(f"{player_id} was rated {count} times for {rated[player_id]} matches")
    if evidence.club:
        problems += problems_at_club(evidence.club, evidence.records)
    return problems


def _moves(seen, record):
    by_others = {mark.move for mark in record.marks}
    stored = Counter(
        (step, move)
        for index, (step, move) in enumerate(zip(record.steps, record.moves, strict=True))
        if move.startswith(f"{seen.seat} ") and index not in by_others
    )
    acknowledged = Counter((each.step, f"{seen.seat} {each.move}") for each in seen.receipts)
    undone = Counter(move for each in record.take_backs for move in each.moves)
    for step, move in (acknowledged - stored).elements():
        undone[move] -= 1
        if undone[move] < 0:
            yield f"the acknowledged move {move!r} of step {step} is lost"
    for step, move in stored - acknowledged:
        yield f"the move {move!r} of step {step} is stored more often than it was acknowledged"
    if any(mark.kind == MARK_KIND_TIMEOUT for mark in record.marks):
        yield "a turn was lost to the clock"


def _history(seen, table_ids):
    if (times := table_ids.count(seen.table_id)) != 1:
        yield f"the match is in the player's history {times} times"


def _actions(seen, stored_events):
    stored = Counter(event.kind for event in stored_events)
    for kind, count in Counter(seen.actions).items():
        if stored[kind] != count:
            yield f"{kind!r} was acknowledged {count} times, and is stored {stored[kind]} times"


def _stream(seen, stored_events):
    heard = list(seen.updates[0].events)
    for before, after in pairwise(seen.updates):
        repeats = after.sequence == before.sequence and not after.events
        if after.reset and any(event.kind == "took_back" for event in after.events):
            heard.clear()
        elif after.reset or not (repeats or after.sequence == before.sequence + 1):
            yield f"the stream went from update {before.sequence} to {after.sequence}"
        heard += after.events
    if not heard or heard != stored_events[-len(heard) :]:
        yield "the stream's events are not the log's"


def _ending(seen, record):
    has_latecomer = any(each.took_over_from for each in record.occupants)  # so its host may end it
    statuses = [TABLE_STATUS_FINISHED, *([TABLE_STATUS_STOPPED] if has_latecomer else [])]
    if record.status not in statuses or seen.updates[-1].result != record.result:
        yield "the match did not end as the client was told"
    heard = [event for update in seen.updates for event in update.events]
    known = {"commitment": seen.commitment, "seat": seen.seat, "randomness": seen.randomness}
    if mismatch := check_match(record, seen=heard, **known):
        yield f"the record does not replay: {mismatch}"
