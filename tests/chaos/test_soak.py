import pytest

from benchmarks.measures.soak import growth_percent

MINUTES = range(1, 31)


@pytest.mark.parametrize(
    ("mb", "percent"),
    [
        ([100 + min(minute, 15) for minute in MINUTES], 0),
        ([100 + 50 * (minute == 30) for minute in MINUTES], 0),
        ([82 + minute for minute in MINUTES], 10),
        ([2 + minute / 4 for minute in MINUTES], 5),
    ],
    ids=["a cache that fills", "a spike", "a leak", "a leak in a small process"],
)
def test_the_soak_tells_a_leak_from_memory_that_levels_off(mb, percent):
    assert growth_percent(mb) == pytest.approx(percent)
