import pytest

from cardhall_cli.durations import duration, read_duration

SAID = {
    45: "45 s",
    90: "90 s",
    120: "2 minutes",
    150: "2 minutes 30 seconds",
    3600: "1 hour",
    5400: "1 hour 30 minutes",
    86_400: "1 day",
    259_200: "3 days",
}


@pytest.mark.parametrize(("seconds", "words"), SAID.items())
def test_a_time_is_said_as_people_say_it_and_can_be_typed_back(seconds, words):
    assert duration(seconds) == words
    assert read_duration(words) == seconds


def test_a_long_time_drops_its_small_units():
    assert duration(259_199) == "2 days 23 hours"
    assert duration(86_459) == "1 day"


@pytest.mark.parametrize("typed", ["5400", " 90M ", "1h30m", "1.5h", "1 hr 30 mins", "９０ｍ"])
def test_a_time_may_be_typed_in_many_ways(typed):
    assert read_duration(typed) == 5400


@pytest.mark.parametrize(
    "typed", ["", "d", "-5", "3 months", "500ms", "1h30", "1.5", "1e9", "9" * 5000]
)
def test_other_text_is_refused_with_examples(typed):
    with pytest.raises(ValueError, match="such as 90, 5m"):
        read_duration(typed)
