"""Sitting down, leaving and coming back."""

import re

from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.draft import Change, Draft
from cardhall_engine.table.model import Status, Table
from cardhall_games.moves import Seat
from cardhall_games.seeding import mix_seed
from cardhall_runtime.errors import AnyCall
from cardhall_wire.records import RecordingChance

MOST_LEAVINGS = 100  # for a seat in a match, since each stays in the log

_STUCK_BOT_MS = 5000  # far longer than a bot thinks, so that leaving and returning wins no time
_RANDOMNESS = re.compile(r"[A-Za-z0-9_-]{0,64}")


def require_seat(table: Table, player_id: str) -> Seat:
    seat = table.seat_of(player_id)
    if seat is None:
        require_not_excluded(table, player_id)
        raise Reason.NOT_SEATED("you have no seat at this table: you may only watch it")
    return seat


def seat_of_viewer(table: Table, player_id: str) -> Seat | None:
    """None for a spectator."""
    require_not_excluded(table, player_id)
    return table.seat_of(player_id)


def require_not_excluded(table: Table, player_id: str) -> None:
    if player_id in table.setup.excluded:
        raise Reason.REMOVED_FROM_LOBBY(
            "the host removed you from this private table's lobby, so it is closed to you"
        )


def take_seat(
    table: Table, seat: Seat, commitment: str, randomness: str, now: int
) -> Change | None:
    if commitment != table.setup.commitment:
        raise Reason.WRONG_COMMITMENT("echo the table's commitment, as its view gives it")
    if not _RANDOMNESS.fullmatch(randomness):
        raise AnyCall.BAD_REQUEST("randomness must be at most 64 letters, digits, - and _")
    chair, draft = table.chairs[seat], Draft(table, now)
    if table.status is Status.WAITING and not chair.seated:
        draft.update_chair(seat, seated=True, away=False, randomness=randomness)
        draft.tell(events.seated(seat))
        _deal_if_ready(draft)
    elif chair.away and not table.has_ended:
        come_back(draft, seat)
        if table.deadline and seat in table.owing and now - table.bots_due_at > _STUCK_BOT_MS:
            # The time went in waiting for the bot, which is the platform's fault.
            draft.set_deadline(now + table.setup.turn_ms)
    else:
        return None
    return draft.finish()


def leave(table: Table, seat: Seat, now: int) -> Change | None:
    chair = table.chairs[seat]
    if table.has_ended or (chair.leavings and chair.away):
        return None
    if chair.leavings >= MOST_LEAVINGS:
        raise Reason.LEFT_TOO_OFTEN(f"you have left this table {MOST_LEAVINGS} times: play it out")
    draft = Draft(table, now)
    draft.update_chair(seat, away=True, leavings=chair.leavings + 1)
    draft.tell(events.left(seat))
    if table.status is Status.WAITING:
        _deal_if_ready(draft)
    return draft.finish()


def revoke_access(table: Table, player_id: str, now: int, *, vacate: bool) -> Change | None:
    """Note that a token of the player's was revoked. With `vacate`, a bot takes the seat too."""
    seat = table.seat_of(player_id) if player_id else None
    if seat is None or table.has_ended:
        return None
    chair, draft = table.chairs[seat], Draft(table, now)
    draft.update_chair(seat, revocations=chair.revocations + 1)
    if vacate and not chair.away:
        stand_in_for(draft, seat)
        if table.status is Status.WAITING:
            _deal_if_ready(draft)
    return draft.finish()


def come_back(draft: Draft, seat: Seat) -> None:
    draft.update_chair(seat, away=False, timeouts=0)
    draft.tell(events.returned(seat))


def stand_in_for(draft: Draft, seat: Seat) -> None:
    draft.update_chair(seat, away=True)
    draft.tell(events.away(seat))


def deal_without_latecomers(draft: Draft) -> None:
    for seat, chair in enumerate(draft.table.chairs):
        if not (chair.seated or chair.away):
            stand_in_for(draft, seat)
    _deal_if_ready(draft)


def _deal_if_ready(draft: Draft) -> None:
    table, setup = draft.table, draft.table.setup
    if not all(chair.seated or chair.away for chair in table.chairs):
        return
    randomness = [chair.randomness for chair in table.chairs]
    table.seed = mix_seed(setup.secret, table_id=setup.id, randomness=randomness)
    table.status = Status.PLAYING
    draft.chance = RecordingChance(table.seed)
    options = table.game.settle_options(len(table.chairs), setup.options)
    draft.advance(table.game.start(len(table.chairs), options, draft.chance))
