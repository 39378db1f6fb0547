"""Pauses, absences, hosts and slow games, on tables that are handed the time."""

import pytest

from cardhall.v1.hosting_pb2 import AnswerJoinRequest, UpdateTableRequest
from cardhall_engine.storage.tables import TABLE, read_table
from cardhall_engine.table import clock, hosts, latecomers, pauses, seats, take_backs, turns
from cardhall_engine.table.model import Latecomer, Status
from cardhall_engine.table.permissions import MOST_CONTROLS
from cardhall_runtime.errors import Refusal
from tests.engine.test_clock import MINUTE, START, WEEK, dealt, opened, plain_move, run_out, sit

DAY = WEEK // 7
LATE = Latecomer("late", "Late", False)


def reason_of(action, *arguments, **named):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **named)
    return caught.value.reason


def give_away(table, host, seat, now=START, connected=frozenset()):
    return hosts.give_seat_to_bot(table, host, seat, now, connected=connected, absent_ms=MINUTE)


def left_alone(table):
    """Lets clocks run out and bots move for as long as they will."""
    while not table.has_ended and (table.bots_awaited or table.deadline):
        if bots := table.bots_awaited:
            table = turns.bot_moves(table, bots[0], plain_move(table, bots[0]), START).table
        else:
            table = run_out(table).table
    return table


def test_a_pause_stops_the_clock_and_is_stored():
    table = dealt()
    paused = read_table(TABLE.dump(pauses.pause(table, 2, START + 20_000).table))
    assert (paused.asked, paused.awaited) == (table.asked, ())
    assert clock.enforce_deadlines(paused, START + DAY, outage_ended=0) is None
    resumed = pauses.resume(paused, 1, START + DAY).table
    assert resumed.deadline == START + DAY + 40_000
    assert resumed.prompt_id != table.prompt_id
    assert (resumed.step, resumed.awaited) == (table.step, table.asked)


def test_a_sealed_answer_outlasts_a_pause():
    table = dealt(game="ramchi")
    table = turns.player_moves(table, 1, plain_move(table, 1), START).table
    assert pauses.resume(pauses.pause(table, 0, START).table, 0, START).table.awaited == (0, 2)


def test_bots_wait_out_a_pause():
    table = dealt()
    (seat,) = table.asked
    table = pauses.pause(seats.leave(table, seat, START).table, seat, START).table
    assert (table.bots_awaited, table.bots_due_at) == ([], 0)
    assert pauses.resume(table, seat, START).table.bots_due_at


def test_a_pause_ends_when_everyone_has_left():
    table = pauses.pause(dealt(2, bots=1), 0, START).table
    table = seats.leave(table, 0, START).table
    assert table.hosting.paused
    assert seats.leave(table, 1, START).table.bots_awaited


@pytest.mark.parametrize("one_leaves", [False, True])
def test_a_table_waits_when_everyone_is_away(one_leaves):
    table = dealt(2, bots=1)
    table = left_alone(seats.leave(table, 0, START).table if one_leaves else table)
    assert table.hosting.unattended
    assert table.status is Status.PLAYING
    assert clock.next_wake(table) == table.abandon_at
    back = sit(table, 1, START + DAY)
    assert (back.hosting.unattended, back.host, back.deadline) == (False, 1, START + DAY + MINUTE)


def test_an_absent_player_is_still_asked_so_that_a_slow_program_can_go_on():
    table = left_alone(dealt(1, bots=2, turn_seconds=10))
    assert table.awaited == (0,)
    assert not turns.player_moves(table, 0, plain_move(table, 0), START).table.hosting.unattended


def test_bots_play_on_once_the_absent_have_left_or_been_banned():
    table = seats.leave(left_alone(dealt(2, bots=1)), 0, START).table
    assert table.hosting.unattended
    table = seats.revoke_access(table, "p1", START, vacate=True).table
    assert left_alone(table).status is Status.FINISHED


@pytest.mark.parametrize("kind", [{"rated": True}, {"hostless": True}])
def test_a_rated_or_hostless_table_has_none_of_this(kind):
    table = dealt(2, bots=1, **kind)
    attempts = [
        (pauses.pause, 0, START),
        (pauses.resume, 0, START),
        (give_away, 0, 1),
        (hosts.end_match, 0, START),
        (hosts.hand_over, 0, 1, START),
        (hosts.change_settings, 0, UpdateTableRequest(no_hints=True), START),
        (latecomers.ask_to_join, LATE, START),
        (latecomers.answer, 0, AnswerJoinRequest(), START),
        (take_backs.require_may_take_back,),
    ]
    assert {reason_of(action, table, *rest) for action, *rest in attempts} == {"NO_HOST"}
    assert table.host is None
    assert left_alone(table).has_ended


def test_only_the_host_may_do_a_hosts_work():
    table = latecomers.ask_to_join(dealt(3, bots=1), LATE, START).table
    attempts = [
        (give_away, 1, 2),
        (hosts.end_match, 1, START),
        (hosts.hand_over, 1, 2, START),
        (hosts.change_settings, 1, UpdateTableRequest(no_hints=True), START),
        (latecomers.answer, 1, AnswerJoinRequest(player_id="late", allow=True), START),
    ]
    assert {reason_of(action, table, *rest) for action, *rest in attempts} == {"NOT_TABLE_HOST"}
    assert reason_of(hosts.hand_over, table, 0, 3, START) == "CANNOT_HOST"
    assert reason_of(hosts.hand_over, table, 0, -1, START) == "BAD_REQUEST"


def test_a_connected_player_is_absent_only_after_keeping_the_table_waiting():
    table = dealt(turn_seconds=0)
    (seat,), everyone = table.asked, {0, 1, 2}
    host, other = everyone - {seat}
    table = table if host == 0 else hosts.hand_over(table, 0, host, START).table
    assert reason_of(give_away, table, host, seat, START + MINUTE - 1, everyone) == "NOT_ABSENT"
    assert reason_of(give_away, table, host, other, START + DAY, everyone) == "NOT_ABSENT"
    assert give_away(table, host, seat, START + MINUTE, everyone).table.bots_awaited == [seat]
    assert give_away(table, host, other).table.seats[other].away


@pytest.mark.parametrize(
    "go",
    [
        lambda table: seats.leave(table, 0, START),
        lambda table: seats.revoke_access(table, "p0", START, vacate=True),
        lambda table: hosts.replace_disconnected_host(
            table, 0, START + MINUTE, connected={1, 2}, absent_ms=MINUTE
        ),
    ],
)
def test_when_the_host_goes_another_becomes_host_and_stays_so(go):
    change = go(dealt())
    assert change.entry.events[-1].kind == "host_changed"
    assert change.table.host == seats.leave(change.table, 2, START).table.host == 1


def test_a_disconnected_host_is_kept_unless_others_are_waiting():
    def replaced(table, now=START + MINUTE, connected=frozenset({1})):
        return hosts.replace_disconnected_host(table, 0, now, connected=connected, absent_ms=MINUTE)

    assert replaced(dealt())
    assert not replaced(dealt(), now=START + MINUTE - 1)
    assert not replaced(dealt(), connected=set())
    assert not replaced(dealt(turn_seconds=3600))
    assert not replaced(pauses.pause(dealt(), 0, START).table)


def test_a_slow_game_waits_a_turn_for_seats_and_is_not_abandoned_on_the_clock():
    table = sit(opened(turn_seconds=WEEK // 1000), 0)
    assert clock.next_wake(table) == START + WEEK
    table = sit(sit(table, 1, START + DAY), 2, START + 3 * DAY)
    assert all(each.seated and not each.away for each in table.seats)
    assert clock.next_wake(table) == START + 3 * DAY + WEEK < table.abandon_at
    assert opened(turn_seconds=WEEK // 1000, rated=True).deadline == START + 15_000


def test_the_host_need_not_wait_for_one_who_never_sits():
    table = sit(sit(opened(turn_seconds=3600), 0), 1)
    assert give_away(table, 0, 2).table.status is Status.PLAYING


def test_the_last_bots_seat_goes_to_one_latecomer_with_a_full_clock():
    table = dealt(2, bots=1)
    while table.asked != (2,):
        table = run_out(table).table
    for player in (LATE, Latecomer("later", "Later", False)):
        table = latecomers.ask_to_join(table, player, START).table
    wrong = AnswerJoinRequest(player_id="late", allow=True, seat=1)
    assert reason_of(latecomers.answer, table, 0, wrong, START) == "NO_BOT_SEAT"
    right = AnswerJoinRequest(player_id="late", allow=True)
    table = latecomers.answer(table, 0, right, START + DAY).table
    assert (table.players_awaited, table.deadline) == ([2], START + DAY + MINUTE)
    assert not table.hosting.latecomers
    assert (
        reason_of(latecomers.ask_to_join, table, Latecomer("x", "X", False), START) == "NO_BOT_SEAT"
    )


def test_asking_and_pausing_cannot_grow_the_log_without_end():
    table = dealt(2, bots=1)
    for _ in range(latecomers.MOST_ASKS_BY_ONE):
        asked = latecomers.ask_to_join(table, LATE, START).table
        table = latecomers.withdraw(asked, "late", START).table
    assert reason_of(latecomers.ask_to_join, table, LATE, START) == "ASKED_TOO_OFTEN"
    for _ in range(MOST_CONTROLS):
        table = pauses.resume(pauses.pause(table, 0, START).table, 0, START).table
    assert reason_of(pauses.pause, table, 0, START) == "TOO_MANY_CHANGES"
