"""The clock's rules, on tables that are handed the time."""

import pytest

from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall.v1.play_pb2 import SubmitMoveRequest
from cardhall_engine.table import clock, seats, turns
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.model import DESERTED_RATED_MS, MovedBy, Status
from cardhall_engine.table.transaction import MOST_STEPS
from cardhall_runtime.errors import Refusal
from tests.engine.driver import SETTINGS

START, MINUTE, WEEK = 10**12, 60_000, 7 * 24 * 3_600_000


def opened(
    players=3, bots=0, game="big-two", rated=False, server=SETTINGS, hostless=False, **settings
):
    code = settings.pop("tournament_code", "")
    occupants = [{"player_id": f"p{seat}", "name": f"P{seat}"} for seat in range(players)]
    occupants += [{"bot_level": "easy"}] * bots
    options = {"big-two": {"deals": "50"}, "ramchi": {"four_of_a_kind": "false"}}[game]
    settings |= {"game": game, "players": players + bots, "options": options}
    request = CreateTableRequest(
        table_id="table123", settings=settings, occupants=occupants, rated=rated, hostless=hostless
    )
    request.tournament_code = code
    return new_table(request, server, START).table


def sit(table, seat, now=START):
    return seats.take_seat(table, seat, table.setup.commitment, "", now).table


def dealt(players=3, **choices):
    table = opened(players, **choices)
    for seat in range(players):
        table = sit(table, seat)
    return table


def plain_move(table, seat):
    return SubmitMoveRequest(move={"text": str(table.game.suggested_move(table.state, seat))})


def run_out(table):
    return clock.enforce_deadlines(table, table.deadline, outage_ended=0)


def test_nothing_happens_before_the_deadline():
    table = dealt()
    assert clock.next_wake(table) == START + MINUTE
    assert clock.enforce_deadlines(table, START + MINUTE - 1, outage_ended=0) is None


def test_the_out_of_time_move_is_made_and_marked():
    table = dealt()
    (played,) = run_out(table).entry.moves
    assert played.move == str(table.game.timeout_move(table.state, played.seat))
    assert played.by is MovedBy.TIMEOUT


def test_a_bot_holds_the_seat_after_three_timeouts_in_a_row():
    table = dealt()
    (seat,) = table.asked
    away = []
    while len(away) < 3:
        asked, table = table.asked, run_out(table).table
        if asked == (seat,):
            away.append(table.seats[seat].away)
    assert away == [False, False, True]
    assert not sit(table, seat).seats[seat].away


def test_a_move_of_ones_own_clears_the_count_of_timeouts():
    table = dealt()
    (seat,) = table.asked
    for _ in range(3):
        table = run_out(table).table
    assert (table.asked, table.seats[seat].timeouts) == ((seat,), 1)
    table = turns.player_moves(table, seat, plain_move(table, seat), START).table
    assert table.seats[seat].timeouts == 0


def test_a_sealed_step_times_out_only_those_who_have_not_answered():
    table = dealt(game="ramchi")
    table = turns.player_moves(table, 1, plain_move(table, 1), START + 5).table
    assert table.deadline == START + MINUTE
    assert [each.by for each in run_out(table).entry.moves] == [
        MovedBy.TIMEOUT,
        MovedBy.PLAYER,
        MovedBy.TIMEOUT,
    ]


def test_after_an_outage_the_clock_starts_again_in_full():
    table, back = dealt(), START + 10 * MINUTE
    change = clock.enforce_deadlines(table, back, outage_ended=back)
    assert (change.entry, change.table.deadline) == (None, back + MINUTE)
    assert clock.enforce_deadlines(change.table, back + MINUTE, outage_ended=back).moves


def test_bots_hold_the_seats_of_players_who_never_come():
    table = run_out(sit(opened(), 0)).table
    assert table.status is Status.PLAYING
    assert [(chair.seated, chair.away) for chair in table.seats[:2]] == [
        (True, False),
        (False, True),
    ]


def test_a_latecomer_may_play_but_never_counts_as_seated():
    chair = sit(run_out(opened()).table, 1).seats[1]
    assert (chair.seated, chair.away) == (False, False)


@pytest.mark.parametrize("make", [opened, dealt])
def test_a_match_against_bots_alone_waits_until_it_is_abandoned(make):
    table = make(players=1, bots=2)
    assert clock.enforce_deadlines(table, START + WEEK - 1, outage_ended=0) is None
    assert (
        clock.enforce_deadlines(table, START + WEEK, outage_ended=0).table.status
        is Status.ABANDONED
    )


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("asked", [{}, {"turn_seconds": 0}])
@pytest.mark.parametrize("servers_seconds", [60, 0])
def test_a_rated_match_always_has_a_clock(players, asked, servers_seconds):
    server = SETTINGS.model_copy(update={"turn_seconds": servers_seconds})
    assert dealt(players, bots=2, rated=True, server=server, **asked).deadline == START + MINUTE


def test_a_rated_match_against_bots_is_dealt_though_its_player_never_sits():
    table = opened(players=1, bots=2, rated=True)
    assert table.deadline == START + 15_000
    assert run_out(table).table.status is Status.PLAYING


def test_a_deserted_rated_match_soon_ends_however_its_bots_move():
    table = seats.leave(dealt(players=1, bots=2, rated=True), 0, START).table
    (seat,), end = table.asked, START + DESERTED_RATED_MS
    table = turns.bot_moves(table, seat, plain_move(table, seat), end - 1).table
    assert clock.enforce_deadlines(table, end, outage_ended=START).table.status is Status.ABANDONED


def test_a_tournaments_table_waits_for_nobody_and_ends_soon_if_nobody_comes():
    table = opened(players=1, bots=2, hostless=True, tournament_code="CFHJKLMQ")
    assert (table.deadline, table.setup.turn_ms) == (START + 15_000, MINUTE)
    table, end = run_out(table).table, START + 45_000
    (seat,) = table.asked
    table = turns.bot_moves(table, seat, plain_move(table, seat), end - 1).table
    assert clock.enforce_deadlines(table, end, outage_ended=START).table.status is Status.ABANDONED
    assert sit(table, 0, end - 1).abandon_at > START + WEEK


def test_a_player_who_comes_back_saves_a_deserted_rated_match():
    table = seats.leave(dealt(players=1, bots=2, rated=True), 0, START).table
    table = sit(table, 0, START + MINUTE)
    assert table.abandon_at > START + WEEK
    assert not table.bots_due_at or table.bots_due_at > START + MINUTE


def test_a_long_outage_does_not_abandon_a_match():
    back = START + 2 * WEEK
    table = clock.enforce_deadlines(dealt(players=1, bots=2), back, outage_ended=back).table
    assert table.status is Status.PLAYING
    assert table.abandon_at > back


def test_no_clock_runs_out_on_a_bot():
    table = dealt()
    table = seats.leave(table, table.asked[0], START).table
    assert run_out(table) is None
    assert clock.next_wake(table) == table.bots_due_at + clock.LEASE_MS


def test_moving_takes_the_seat_back_but_leaving_is_remembered():
    table = dealt()
    (seat,) = table.asked
    table = seats.leave(table, seat, START).table
    chair = turns.player_moves(table, seat, plain_move(table, seat), START).table.seats[seat]
    assert (chair.away, chair.times_left) == (False, 1)


def test_coming_and_going_cannot_grow_the_log_without_end():
    table = dealt()
    for _ in range(seats.MOST_TIMES_LEFT):
        table = sit(seats.leave(table, 0, START).table, 0)
    with pytest.raises(Refusal, match="left this table 100 times"):
        seats.leave(table, 0, START)


def test_a_bots_illegal_move_becomes_the_out_of_time_move():
    table = dealt()
    (seat,) = table.asked
    table = seats.leave(table, seat, START).table
    change = turns.bot_moves(table, seat, SubmitMoveRequest(move={"text": "play JK"}), START)
    assert [played.by for played in change.moves] == [MovedBy.TIMEOUT]


def test_bots_pause_for_a_random_time():
    table = dealt()
    pauses = {
        seats.leave(table, table.asked[0], START).table.bots_due_at - START for _ in range(30)
    }
    assert len(pauses) > 1
    assert 300 <= min(pauses) <= max(pauses) <= 900


def test_taking_the_seat_back_from_a_stuck_bot_does_not_lose_the_turn():
    table, later = dealt(), START + 10 * MINUTE
    (seat,) = table.asked
    table = sit(seats.leave(table, seat, START).table, seat, later)
    assert clock.enforce_deadlines(table, later + MINUTE - 1, outage_ended=0) is None
    assert clock.enforce_deadlines(table, later + MINUTE, outage_ended=0).moves


def test_leaving_and_coming_back_wins_no_time():
    table = dealt()
    (seat,), deadline = table.asked, table.deadline
    table = sit(seats.leave(table, seat, deadline - 100).table, seat, deadline + 100)
    assert table.deadline == deadline


def test_a_table_is_not_abandoned_while_a_restarted_clock_runs():
    table, back = dealt(turn_seconds=WEEK // 1000), START + 3 * WEEK
    table = clock.enforce_deadlines(table, back, outage_ended=back).table
    assert clock.next_wake(table) == table.deadline == back + WEEK


def test_a_match_cannot_grow_without_end():
    table = dealt()
    table.step = MOST_STEPS - 1
    table = run_out(table).table
    assert table.status is Status.PLAYING
    change = run_out(table)
    assert (change.table.status, len(change.entry.moves)) == (Status.ABANDONED, 1)


def test_a_bot_that_never_answers_gets_the_out_of_time_move_for_that_prompt_alone():
    table = dealt()
    table = seats.leave(table, table.asked[0], START).table
    assert clock.give_up_on_bots(table, "an earlier prompt", START) is None
    (played,) = clock.give_up_on_bots(table, table.prompt_id, START).entry.moves
    assert (played.seat, played.by) == (table.asked[0], MovedBy.TIMEOUT)
