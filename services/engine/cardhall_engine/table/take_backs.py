"""Taking back a move. The log is cut back to before it, so no reader of the log need know."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.model import LogEntry, RecordedMove, Table, TakeBack
from cardhall_engine.table.permissions import counted_transaction, require_friendly
from cardhall_engine.table.seats import come_back
from cardhall_engine.table.transaction import Change
from cardhall_engine.table.turns import require_play
from cardhall_games.chance import Chance
from cardhall_games.events import Event
from cardhall_games.game import Step
from cardhall_games.match import Match
from cardhall_games.moves import Seat

_MOST_ENTRIES = 20_000  # the match is played again from its start


class Rewind(Struct, frozen=True):
    """The way back to a player's last choice."""

    entries_kept: int
    steps_kept: int
    state: Any
    take_back: TakeBack
    events_kept: tuple[Event, ...]  # chat and the like, from the entries that are cut off


def require_may_take_back(table: Table) -> None:
    require_friendly(table)
    if len(table.player_ids) > 1:
        raise Reason.NOT_ALONE("a move can be taken back only when you are alone against bots")
    require_play(table)
    if table.sequence > _MOST_ENTRIES:
        raise Reason.NOTHING_TO_TAKE_BACK("this match is too long to take a move back")


def find_rewind(table: Table, seat: Seat, log: Sequence[LogEntry]) -> Rewind | None:
    """`log` is the table's whole log. None if the seat has had no choice in this deal."""
    match = Match.start(table.game, len(table.seats), Chance(table.seed), table.setup.options)
    answers = [*(entry.moves for entry in log), table.held]
    last_choice = None
    for position, moves in enumerate(answers):
        is_in_this_deal = position >= table.deal_began
        if is_in_this_deal and _has_chosen(match, seat, moves):
            last_choice = position, match.state
        for played in moves:
            match.play(played.seat, played.move)
    if not last_choice:
        return None
    kept, state = last_choice
    undone = [f"{played.seat} {played.move}" for moves in answers[kept:] for played in moves]
    return Rewind(
        entries_kept=kept,
        steps_kept=sum(map(bool, answers[:kept])),
        state=state,
        take_back=TakeBack(sum(map(len, answers[:kept])), tuple(undone)),
        events_kept=tuple(
            event
            for entry in log[kept:]
            for event in entry.events
            if event.kind in events.MEANINGS and event.kind != events.TIMED_OUT
        ),
    )


def take_back(table: Table, seat: Seat, rewind: Rewind | None, now: int) -> Change:
    if not rewind:
        raise Reason.NOTHING_TO_TAKE_BACK("you have made no choice in this deal to take back")
    tx = counted_transaction(table, seat, now)
    tx.cut_log(rewind.entries_kept)
    for event in rewind.events_kept:
        tx.add_event(event)
    if table.seats[seat].away:
        come_back(tx, seat)
    tx.add_event(events.took_back(seat))
    tx.table.take_backs += (rewind.take_back,)
    tx.table.step = rewind.steps_kept
    tx.advance(Step(rewind.state, ()))
    return tx.finish()


def _has_chosen(match: Match, seat: Seat, moves: Sequence[RecordedMove]) -> bool:
    """Clients make a forced move by themselves, so going back to one would only repeat it."""
    if not any(played.seat == seat for played in moves):
        return False
    return len(list(islice(match.game.moves(match.state, seat), 2))) > 1
