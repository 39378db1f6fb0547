import asyncio

import pytest

from cardhall_runtime.overload import OVERLOADED, Load, OverloadMonitor

QUICK, LATE = 0.005, 0.3


def states(lags, size=500, bots_behind=False):
    """Whether it is overloaded after each probe."""
    monitor, now, found = OverloadMonitor(None, overload_ms=100), 0.0, []
    for lag in lags:
        now += 0.1 + lag
        monitor.note(now, lag=lag, load=Load(size, bots_behind))
        assert OVERLOADED.collect()[0].samples[0].value == monitor.is_overloaded
        found.append(monitor.is_overloaded)
    return found


@pytest.mark.parametrize(
    "lags",
    [[QUICK, 3600, QUICK], [LATE] * 9 + [QUICK] * 50, ([LATE] + [QUICK] * 9) * 30],
    ids=["one long stall", "a short spell", "a hiccup every second"],
)
def test_passing_delays_are_not_overload(lags):
    assert not any(states(lags))


def test_a_slow_machine_with_few_tables_is_not_overloaded():
    assert not any(states([LATE] * 100, size=19))


def test_overload_begins_with_steady_lag_and_ends_ten_seconds_after_it():
    found = states([LATE, QUICK] * 10 + [QUICK] * 100)
    assert found == [False] * 18 + [True] * 96 + [False] * 6


def test_bots_that_stay_behind_are_overload_though_moves_are_quick():
    assert states([QUICK] * 11, bots_behind=True) == [False] * 9 + [True] * 2


async def test_a_limit_of_zero_sends_no_probes():
    await asyncio.wait_for(OverloadMonitor(None, overload_ms=0).run(), 30)
